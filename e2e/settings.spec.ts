import { mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectClient } from './support/client.ts';
import { approve, button, card, goTo } from './support/screens.ts';
import { expect, test } from './support/test.ts';

const refusal = (code: string) => ({ isError: true, text: expect.stringContaining(code) });

test('access, a hidden subfolder and removal hold from the next call', async ({
  world,
  gatefold: { page, pick },
}) => {
  world.write('taxes [2026]/return.txt', 'Private');
  const claude = await connectClient(world);
  const read = () => claude.call('read_text_file', { path: 'taxes [2026]/return.txt' });
  const setAccess = async (access: string) => {
    await page.getByRole('combobox', { name: 'Access' }).selectOption(access);
    await expect.poll(() => world.settings().folders[0].access).toBe(access);
  };
  await goTo(page, 'Folders');
  expect((await read()).text).toBe('Private');

  await setAccess('read-only');
  expect(await claude.write('new.md', 'x')).toEqual(refusal('NOT_ALLOWED'));
  await setAccess('auto');
  expect((await claude.write('new.md', 'x')).isError).toBe(false);

  await pick(world.path('taxes [2026]'));
  await button(page, 'Hide a subfolder').click();
  await expect(button(page, 'Stop hiding taxes [2026]')).toBeVisible();
  expect(await read()).toEqual(refusal('HIDDEN'));
  await goTo(page, 'Rules');
  await page.getByRole('textbox', { name: 'Path' }).fill(world.path('taxes [2026]/return.txt'));
  await expect(page.getByText('It is hidden by the rule')).toBeVisible();
  await goTo(page, 'Folders');
  await button(page, 'Stop hiding taxes [2026]').click();
  await expect.poll(async () => (await read()).text).toBe('Private');

  await button(page, 'Remove My documents').click();
  await expect(page.getByText('No folders yet')).toBeVisible();
  expect(await read()).toEqual(refusal('NO_FOLDERS'));
});

test('what cannot be a folder is refused, and a cancelled picker does nothing', async ({
  world,
  gatefold,
}) => {
  const { invoke, pick } = gatefold;
  const link = join(world.userHome, 'link');
  symlinkSync(world.folder, link, 'junction');
  for (const [path, code] of [
    [world.userHome, 'NOT_ALLOWED'],
    [world.home, 'NOT_ALLOWED'],
    [world.write('app.asar', 'x'), 'NOT_A_FOLDER'],
    [world.path('missing'), 'NOT_FOUND'],
    [link, 'ALREADY_EXISTS'],
  ]) {
    await expect(invoke('folders:add', { path })).rejects.toThrow(code);
  }
  await pick(world.userHome);
  await expect(invoke('folders:hide', { path: world.folder })).rejects.toThrow('OUTSIDE');
  await pick(null);
  expect(await invoke('folders:pick')).toBeNull();
  await invoke('folders:hide', { path: world.folder });
  expect(world.settings().folders).toEqual([{ path: world.folder, access: 'ask' }]);
});

test('a folder is added by dropping it or from the menu, and shows when offline', async ({
  world,
  gatefold,
}) => {
  const { page, pick, menu, invoke } = gatefold;
  const [dropped, picked] = ['Dropped', 'Picked'].map((name) => join(world.userHome, name));
  for (const folder of [dropped, picked]) mkdirSync(folder);
  await goTo(page, 'Folders');
  const session = await page.context().newCDPSession(page);
  const drag = { x: 500, y: 300, data: { items: [], files: [dropped], dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, ...drag });
  await expect(button(page, 'Remove Dropped')).toBeVisible();
  await pick(picked);
  await menu('add-folder');
  await expect(button(page, 'Remove Picked')).toBeVisible();

  renameSync(picked, `${picked} unplugged`);
  await expect.poll(async () => (await invoke('app:state')).offlineFolders).toEqual([picked]);
  await expect(page.getByText('Offline', { exact: true })).toBeVisible();
});

test('a pattern added in Rules hides files at once', async ({ world, gatefold: { page } }) => {
  world.write('My diary.txt', 'Private');
  const claude = await connectClient(world);
  await goTo(page, 'Rules');
  await page.getByRole('textbox', { name: 'Name or pattern' }).fill('*diary*');
  await button(page, 'Add pattern').click();
  await expect(button(page, 'Remove *diary*')).toBeVisible();
  expect(await claude.call('read_text_file', { path: 'My diary.txt' })).toEqual(refusal('HIDDEN'));
});

test('Pause refuses every call, and a change that was already waiting', async ({
  world,
  gatefold: { page, menu },
}) => {
  const claude = await connectClient(world);
  const waiting = claude.write('note.md', 'x');
  await expect(card(page, 'note.md')).toBeVisible();
  await button(page, 'Pause').click();
  await expect.poll(() => world.settings().paused).toBe(true);
  expect(await claude.call('list_directory')).toEqual(refusal('PAUSED'));
  await approve(page);
  expect(await waiting).toEqual(refusal('PAUSED'));
  expect(world.read('note.md')).toBeNull();

  await menu('pause');
  await expect(button(page, 'Pause')).toBeVisible();
  expect((await claude.call('list_directory')).isError).toBe(false);
});

test('damaged settings allow nothing, and are set aside only when the user says so', async ({
  world,
  gatefold,
}) => {
  const { page, invoke } = gatefold;
  const claude = await connectClient(world);
  await goTo(page, 'Folders');
  const damaged = '{"format": 1, "folders": [';
  writeFileSync(join(world.home, 'settings.json'), damaged);
  await expect(page.getByRole('heading', { name: 'The settings cannot be read' })).toBeVisible();
  expect(await claude.call('list_directory')).toEqual(refusal('SETTINGS_UNREADABLE'));
  await expect(invoke('settings:update', { theme: 'dark' })).rejects.toThrow('SETTINGS_UNREADABLE');

  await button(page, 'Start afresh').click();
  await button(page, 'Reset settings').click();
  await expect(button(page, 'Add folder').first()).toBeVisible();
  expect(await claude.call('list_directory')).toEqual(refusal('NO_FOLDERS'));
  const aside = readdirSync(world.home).find((name) => name.startsWith('settings.json.unreadable'));
  expect(readFileSync(join(world.home, aside), 'utf8')).toBe(damaged);
});
