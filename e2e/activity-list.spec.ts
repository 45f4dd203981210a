import { launchApp } from './support/app.ts';
import { connectClient } from './support/client.ts';
import { activityRows, button, goTo } from './support/screens.ts';
import { expect, test } from './support/test.ts';

test('the log scrolls to its oldest entry, and holds still there while new ones arrive', async ({
  world,
}) => {
  world.settle();
  const claude = await connectClient(world);
  for (let index = 0; index < 450; index++) await claude.call('get_file_info', { path: `file-${index}.txt` });
  const { page } = await launchApp(world);
  await goTo(page, 'Activity');
  await expect(activityRows(page).first()).toContainText('file-449.txt');

  const oldest = activityRows(page).filter({ hasText: 'file-0.txt' });
  await expect(async () => {
    await page.getByRole('listbox', { name: 'Activity log' }).press('End');
    await expect(oldest).toBeInViewport({ timeout: 300 });
  }).toPass({ timeout: 30_000 });
  expect(await activityRows(page).count()).toBeLessThan(50);

  await claude.call('get_file_info', { path: 'newest.txt' });
  await expect(button(page, 'Show newest')).toBeVisible();
  await expect(oldest).toHaveAttribute('aria-posinset', '450');
  await button(page, 'Show newest').click();
  await expect(activityRows(page).first()).toContainText('newest.txt');
});
