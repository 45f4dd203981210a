import type { Locator, Page } from '@playwright/test';
import { launchApp } from './support/app.ts';
import { connectClient, registeredCommand } from './support/client.ts';
import { activityRows, button, card, goTo } from './support/screens.ts';
import { expect, test } from './support/test.ts';

const approveKeys = 'ControlOrMeta+Shift+Enter';
const settled = (page: Page, text?: string) => expect(button(card(page, text), 'Approve')).toBeEnabled();

async function tabTo(control: Locator) {
  await expect(control).toBeEnabled();
  for (let presses = 0; presses < 60; presses++) {
    if (await control.evaluate((element) => element === document.activeElement)) return;
    await control.page().keyboard.press('Tab');
  }
  throw new Error(`Tab never reaches ${control}`);
}

async function activate(control: Locator) {
  await tabTo(control);
  await control.page().keyboard.press('Enter');
}

/** Does so in the page, in the very moment that a card shows the text: no delay of the test's can let it settle. */
function approveOnSight(page: Page, text: string) {
  return page.evaluate(
    (wanted) =>
      new Promise<void>((resolve) => {
        const observer = new MutationObserver(() => {
          const shown = document.querySelector('article');
          if (!shown?.textContent.includes(wanted)) return;
          observer.disconnect();
          shown.querySelector('.primary').click();
          shown.dispatchEvent(
            new KeyboardEvent('keydown', { key: 'Enter', ctrlKey: true, shiftKey: true, bubbles: true }),
          );
          resolve();
        });
        observer.observe(document.body, { childList: true, subtree: true });
      }),
    text,
  );
}

test('from first run to undo with the keyboard alone', async ({ world }) => {
  const { page, pick } = await launchApp(world);
  await pick(world.folder);
  await activate(button(page, 'Add folder'));
  await activate(button(page, 'Connect Claude Desktop'));
  await expect(button(page, 'Disconnect')).toBeVisible();
  const claude = await connectClient(world, { command: registeredCommand(world) });
  await activate(button(page, 'Finish'));

  const denied = claude.write('draft.md', 'no\n');
  await tabTo(card(page).getByRole('textbox'));
  await page.keyboard.type('Not that one');
  await page.keyboard.press('Enter');
  expect((await denied).text).toContain('Not that one');

  const approved = claude.write('note.md', 'yes\n');
  await activate(button(card(page, 'note.md'), 'Approve'));
  await approved;
  expect(world.read('note.md')).toBe('yes\n');

  await activate(button(page, 'Activity'));
  await expect(activityRows(page)).toHaveCount(2);
  const log = page.getByRole('listbox', { name: 'Activity log' });
  await tabTo(log);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('draft.md');
  await page.keyboard.press('Escape');
  await expect(log).toBeFocused();
  await page.keyboard.press('Home');
  await page.keyboard.press('Enter');
  await activate(button(page, 'Undo'));
  await activate(button(page, 'Undo change'));
  await expect.poll(() => world.read('note.md')).toBeNull();
});

test('the shortcuts approve, deny and put off', async ({ world, gatefold: { page } }) => {
  const claude = await connectClient(world);
  const first = claude.write('first.md', 'one\n');
  await settled(page);
  await page.keyboard.press('Escape');
  await expect(card(page)).toBeHidden();
  await page.keyboard.press(approveKeys);
  await activate(button(page, 'Review'));
  await settled(page);
  expect(world.read('first.md')).toBeNull();
  await page.keyboard.press(approveKeys);
  expect((await first).isError).toBe(false);

  const second = claude.write('second.md', 'two\n');
  await settled(page, 'second.md');
  await page.keyboard.press('ControlOrMeta+Shift+Backspace');
  expect((await second).isError).toBe(true);
  expect([world.read('first.md'), world.read('second.md')]).toEqual(['one\n', null]);
});

test('a card that has just appeared takes neither a click nor the shortcut', async ({
  world,
  gatefold: { page },
}) => {
  const claude = await connectClient(world);
  const tried = approveOnSight(page, 'note.md');
  void claude.write('note.md', 'text\n');
  await tried;
  await settled(page);
  for (const key of ['Enter', 'Space']) await page.keyboard.press(key);
  await settled(page);
  expect(world.read('note.md')).toBeNull();
});

test('a held shortcut and a double click each approve one card, not the next', async ({
  world,
  gatefold: { page },
}) => {
  const claude = await connectClient(world);
  for (const [index, name] of ['a.md', 'b.md', 'c.md'].entries()) {
    void claude.write(name, 'text\n');
    await expect(page.getByRole('navigation')).toContainText(String(index + 1));
  }
  await settled(page, 'a.md');
  for (const key of ['ControlOrMeta', 'Shift', 'Enter']) await page.keyboard.down(key);
  await settled(page, 'b.md');
  for (let repeats = 0; repeats < 3; repeats++) await page.keyboard.down('Enter');
  for (const key of ['Enter', 'Shift', 'ControlOrMeta']) await page.keyboard.up(key);
  await settled(page, 'b.md');
  expect([world.read('a.md'), world.read('b.md')]).toEqual(['text\n', null]);

  const tried = approveOnSight(page, 'c.md');
  await button(card(page), 'Approve').dblclick();
  await tried;
  await settled(page, 'c.md');
  expect(world.read('c.md')).toBeNull();
});

test('the click that brings the window forward, or follows a move, approves nothing', async ({
  world,
  gatefold: { page },
}) => {
  void (await connectClient(world)).write('note.md', 'text\n');
  await settled(page);
  await button(card(page), 'Approve').evaluate((approve) => {
    window.dispatchEvent(new FocusEvent('focus'));
    approve.click();
  });
  await settled(page);
  await button(card(page), 'Approve').evaluate(async (approve) => {
    approve.closest('article').style.height = '100%';
    for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
    approve.click();
  });
  await settled(page);
  expect(world.read('note.md')).toBeNull();
});

test('a card gives back the half-typed field and the dialog that it interrupted', async ({
  world,
  gatefold: { page },
}) => {
  const claude = await connectClient(world);
  await goTo(page, 'Settings');
  const days = page.getByRole('spinbutton', { name: 'Days to keep the log' });
  await days.fill('3');
  const first = claude.write('first.md', 'text\n');
  await settled(page);
  await page.keyboard.press(approveKeys);
  await first;
  await expect(days).toBeFocused();
  expect(world.settings().logDays).not.toBe(3);
  await page.keyboard.press('End');
  await page.keyboard.type('00\n');
  await expect.poll(() => world.settings().logDays).toBe(300);

  await activate(button(page, 'Purge kept versions'));
  void claude.write('second.md', 'text\n');
  await settled(page);
  await expect(card(page)).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog', { name: 'Purge kept versions' })).toBeVisible();
});

test('the end of a long diff and of a long batch can be reached', async ({ world, gatefold: { page } }) => {
  const claude = await connectClient(world);
  const lines = Array.from({ length: 20_000 }, (_, index) => `line ${index + 1}\n`).join('');
  const folders = Array.from({ length: 4999 }, (_, index) => ({
    tool: 'create_directory',
    path: `folder ${index}`,
  }));
  void claude.call('apply_changes', {
    changes: [...folders, { tool: 'write_file', path: 'long.txt', content: lines }],
  });
  await tabTo(card(page).getByRole('listbox'));
  await page.keyboard.press('End');
  await page.keyboard.press('Enter');
  await tabTo(page.getByRole('group', { name: 'Changed lines' }));
  await page.keyboard.press('End');
  await expect(page.getByText('line 20000')).toBeInViewport();
  await activate(button(page, 'All changes'));
  await expect(page.getByRole('option', { selected: true })).toContainText('long.txt');
  await expect(card(page).getByRole('listbox')).toBeFocused();
});
