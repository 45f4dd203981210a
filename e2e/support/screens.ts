// The parts of the window, found as a screen reader finds them.
import type { Locator, Page } from '@playwright/test';

export const button = (within: Page | Locator, name: string) =>
  within.getByRole('button', { name, exact: true });

export const goTo = (page: Page, screen: string) =>
  page
    .getByRole('navigation')
    .getByRole('button', { name: new RegExp(`^${screen}`) })
    .click();

/** The card on screen, if it shows that text. */
export const card = (page: Page, text = '') => page.getByRole('article').filter({ hasText: text });

export const approve = (page: Page, text?: string) => button(card(page, text), 'Approve').click();

export async function deny(page: Page, text?: string, reason = '') {
  await card(page, text).getByRole('textbox', { name: 'Reason for denying' }).fill(reason);
  await button(card(page, text), 'Deny').click();
}

export const activityRows = (page: Page) =>
  page.getByRole('listbox', { name: 'Activity log' }).getByRole('option');
