import { readdirSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { launchApp } from './support/app.ts';
import { connectClient } from './support/client.ts';
import { activityRows, approve, button, card, goTo } from './support/screens.ts';
import { expect, test } from './support/test.ts';
import type { World } from './support/world.ts';

async function withoutAsking(world: World) {
  world.settle({}, 'auto');
  const [gatefold, claude] = await Promise.all([launchApp(world), connectClient(world)]);
  await goTo(gatefold.page, 'Activity');
  return { ...gatefold, claude };
}

async function openNewest(page: Page, rows: number) {
  await expect(activityRows(page)).toHaveCount(rows);
  await activityRows(page).first().click();
}

async function confirm(page: Page, name: string) {
  await button(page, name).click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

test('undo stops at later work until the user chooses, and can itself be undone', async ({ world }) => {
  world.write('note.md', 'Mine\n');
  const { page, claude } = await withoutAsking(world);
  await claude.write('note.md', 'The model\n');
  world.write('note.md', 'Typed later\n');

  await openNewest(page, 1);
  await button(page, 'Undo').click();
  await expect(page.getByRole('dialog')).toContainText('edited later');
  await expect(button(page, 'Undo change')).toBeDisabled();
  await page.getByRole('radio', { name: 'Replace the later work' }).check();
  await confirm(page, 'Undo change');
  expect(world.read('note.md')).toBe('Mine\n');

  await openNewest(page, 2);
  await button(page, 'Undo').click();
  await confirm(page, 'Undo change');
  expect(world.read('note.md')).toBe('Typed later\n');
});

test('a file that changes under the preview is not undone', async ({ world }) => {
  const { page, claude } = await withoutAsking(world);
  await claude.write('note.md', 'The model\n');
  await openNewest(page, 1);
  await button(page, 'Undo').click();
  await expect(button(page, 'Undo change')).toBeEnabled();
  world.write('note.md', 'Typed just now\n');
  await button(page, 'Undo change').click();
  await expect(page.getByRole('dialog')).toContainText('edited later');
  expect(world.read('note.md')).toBe('Typed just now\n');
});

test("roll back takes back one client's changes, and leaves another's", async ({ world }) => {
  world.write('old/app.asar', 'A file like any other');
  const { page, claude } = await withoutAsking(world);
  await claude.write('new.md', '1');
  await (await connectClient(world, { name: 'Cursor' })).write('theirs.md', '2');
  await claude.call('delete_file', { path: 'old', recursive: true });
  await expect(activityRows(page)).toHaveCount(3);

  await button(page, 'Roll back').click();
  await page.getByRole('combobox', { name: 'Everything done by' }).selectOption('Claude');
  await expect(page.getByRole('dialog')).toContainText('Taking back 2 changes');
  await confirm(page, 'Roll back changes');
  expect(['new.md', 'theirs.md', 'old/app.asar'].map((name) => world.read(name))).toEqual([
    null,
    '2',
    'A file like any other',
  ]);
});

test("a version is restored from the file's history, until the versions are purged", async ({ world }) => {
  world.write('note.md', 'First\n');
  const { page, claude, invoke } = await withoutAsking(world);
  for (const content of ['Second\n', 'Third\n']) await claude.write('note.md', content);
  await openNewest(page, 2);
  await button(page, 'File history').click();
  await expect(button(page, 'Restore')).toHaveCount(2);
  await button(page, 'Restore').last().click();
  await button(page, 'Restore version').click();
  await expect.poll(() => world.read('note.md')).toBe('First\n');
  await expect(page.getByRole('dialog', { name: 'File history' })).toBeVisible();
  await page.keyboard.press('Escape');

  expect((await invoke('history:usage')).bytes).toBeGreaterThan(0);
  await goTo(page, 'Settings');
  await button(page, 'Purge kept versions').click();
  await confirm(page, 'Purge for good');
  await expect.poll(() => invoke('history:usage')).toEqual({ bytes: 0 });
  await goTo(page, 'Activity');
  await openNewest(page, 3);
  await expect(page.getByRole('dialog')).toContainText('no longer kept');
  expect(world.read('note.md')).toBe('First\n');
});

test('sorting 400 files is one card, one entry and one undo', async ({ world, gatefold: { page } }) => {
  const names = Array.from({ length: 400 }, (_, place) => `scan-${place}.txt`);
  for (const name of names) world.write(name, name);
  const moves = names.map((name, place) => ({
    tool: 'move_file',
    source: name,
    destination: `box-${place % 4}/${name}`,
  }));
  const index = { tool: 'write_file', path: 'index.md', content: 'Four boxes' };
  const answer = (await connectClient(world)).call('apply_changes', { changes: [index, ...moves] });

  await expect(card(page)).toContainText('Moves: 400');
  await card(page).getByRole('option', { name: 'index.md' }).click();
  await approve(page, 'Four boxes');
  expect((await answer).isError).toBe(false);
  expect(readdirSync(world.folder)).toEqual(['box-0', 'box-1', 'box-2', 'box-3', 'index.md']);

  await goTo(page, 'Activity');
  await openNewest(page, 1);
  await button(page, 'Undo').click();
  await confirm(page, 'Undo change');
  expect(readdirSync(world.folder).sort()).toEqual(names.toSorted());
});

test('a long undo shows progress, and cancelling it changes nothing', async ({ world }) => {
  const { page, claude, invoke } = await withoutAsking(world);
  const changes = Array.from({ length: 1000 }, (_, place) => ({
    tool: 'write_file',
    path: `${place}.md`,
    content: `${place}`,
  }));
  await claude.call('apply_changes', { changes });
  await expect(activityRows(page)).toHaveCount(1);
  const [{ changeId }] = (await invoke('activity:page', { filter: {} })).rows;
  const undo = { request: { kind: 'change', changeId }, onConflict: 'refuse' };
  const { signature } = await invoke('history:preview', undo);

  const reply = await page.evaluate(
    async (argument) => {
      const { invoke: call } = window.gatefold;
      let ended = false;
      const undoing = call('history:undo', argument).finally(() => (ended = true));
      while (!ended) {
        const task = (await call('tasks:list')).value.find(
          ({ kind, progress }) => kind === 'undo' && progress,
        );
        if (task) await call('tasks:cancel', { id: task.id });
      }
      return undoing;
    },
    { ...undo, signature },
  );
  expect(reply).toMatchObject({ error: { code: 'CANCELLED' } });
  expect(readdirSync(world.folder)).toHaveLength(1000);
});
