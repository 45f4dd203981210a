import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectClient } from './support/client.ts';
import { activityRows, button, goTo } from './support/screens.ts';
import { expect, test } from './support/test.ts';

test('calls of all servers appear live, and a filtered view is exported', async ({
  world,
  gatefold: { page, pick },
}) => {
  world.write('menu.txt', 'Soup');
  await goTo(page, 'Activity');
  await expect(page.getByText('Nothing has happened yet')).toBeVisible();
  const [claude, odd] = await Promise.all([connectClient(world), connectClient(world, { name: '=1+1' })]);
  await claude.call('read_text_file', { path: 'menu.txt' });
  await expect(activityRows(page)).toHaveText([/menu\.txt/]);
  await odd.call('read_text_file', { path: '../outside.txt' });
  await expect(activityRows(page)).toHaveText([/outside\.txt/, /menu\.txt/]);

  await page.getByRole('searchbox').fill('MENU');
  await expect(activityRows(page)).toHaveText([/menu\.txt/]);
  await page.getByRole('combobox', { name: 'Outcome' }).selectOption('denied');
  await expect(page.getByText('Nothing matches')).toBeVisible();
  await page.getByRole('searchbox').clear();
  await expect(activityRows(page)).toHaveText([/outside\.txt/]);

  await pick(world.path('denied.csv'));
  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: 'CSV' }).click();
  await expect(page.getByText('Exported 1 entry').first()).toBeVisible();
  const [, ...rows] = world.read('denied.csv').trim().split('\r\n');
  expect(rows).toEqual([expect.stringContaining(`"'=1+1"`)]);
});

test('an export that cannot be written says why, and leaves nothing', async ({
  world,
  gatefold: { invoke, pick },
}) => {
  const exporting = () => invoke('activity:export', { filter: {}, format: 'csv' });
  await pick(world.path('missing/log.csv'));
  await expect(exporting()).rejects.toThrow(/NOT_FOUND.*log\.csv/);
  world.write('taken.csv/inside', '');
  await pick(world.path('taken.csv'));
  await expect(exporting()).rejects.toThrow('taken.csv');
  expect(readdirSync(world.folder)).toEqual(['taken.csv']);
});

test('Verify log names the first edited record', async ({ world, gatefold: { page } }) => {
  const claude = await connectClient(world);
  for (const path of ['one', 'two', 'three']) await claude.call('get_file_info', { path });
  await claude.close();
  await goTo(page, 'Activity');
  await button(page, 'Verify log').click();
  await expect(page.getByRole('dialog')).toContainText('Checked 3 entries');
  await page.keyboard.press('Escape');

  const file = join(world.home, 'log', readdirSync(join(world.home, 'log'))[0]);
  writeFileSync(file, readFileSync(file, 'utf8').replace('two', 'owt'));
  await button(page, 'Verify log').click();
  await expect(page.getByRole('dialog')).toContainText(/changed or removed.*line 2/i);
});
