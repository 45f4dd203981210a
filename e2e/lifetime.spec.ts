import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { appEnvironment, checkout, launchApp, rootFlags, type RunningApp } from './support/app.ts';
import { connectClient, registeredCommand } from './support/client.ts';
import { isRunning } from './support/processes.ts';
import { activityRows, approve, button, card, goTo } from './support/screens.ts';
import { awaitNextStart } from './support/started-app.ts';
import { expect, test } from './support/test.ts';

const isShown = ({ app }: RunningApp) =>
  app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isVisible());
const closeWindow = ({ app }: RunningApp) =>
  app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());

async function childOf({ invoke }: RunningApp): Promise<number> {
  await expect.poll(async () => (await invoke('server:state')).state).toBe('running');
  return (await invoke('server:state')).pid;
}

async function openAgain(world, { app }: RunningApp) {
  const binary = await app.evaluate(() => process.execPath);
  const second = spawn(binary, [checkout, ...rootFlags], { env: appEnvironment(world), stdio: 'ignore' });
  expect(await once(second, 'exit')).toEqual([0, null]);
}

test('a write starts the closed app, and waits for its card', async ({ world, gatefold }) => {
  await gatefold.invoke('clients:connect', { id: 'claude-desktop' });
  await gatefold.quit();
  const started = awaitNextStart(world);
  const claude = await connectClient(world, { command: registeredCommand(world) });
  const answer = claude.write('woken.md', 'Good morning');
  await approve(await started(), 'woken.md');
  expect((await answer).isError).toBe(false);
  expect(world.read('woken.md')).toBe('Good morning');
});

test('killing the app fails its cards, ends its server, and a retry starts it again', async ({
  world,
  gatefold,
}) => {
  const child = await childOf(gatefold);
  const claude = await connectClient(world);
  const lost = claude.write('note.md', 'x');
  await expect(card(gatefold.page, 'note.md')).toBeVisible();
  await gatefold.kill();
  expect(await lost).toEqual({ isError: true, text: expect.stringContaining('NOBODY_TO_ASK') });
  expect(world.read('note.md')).toBeNull();
  await expect.poll(() => isRunning(child)).toBe(false);

  const started = awaitNextStart(world);
  const again = claude.write('note.md', 'x');
  await approve(await started(), 'note.md');
  expect((await again).isError).toBe(false);
});

test('with the window closed, a card brings it back', async ({ world, gatefold }) => {
  await goTo(gatefold.page, 'Activity');
  await closeWindow(gatefold);
  await expect.poll(() => isShown(gatefold)).toBe(false);
  const claude = await connectClient(world);
  await claude.call('list_directory');
  expect(await isShown(gatefold)).toBe(false);
  const answer = claude.write('back.md', 'x');
  await expect.poll(() => isShown(gatefold)).toBe(true);
  await approve(gatefold.page, 'back.md');
  expect((await answer).isError).toBe(false);
  await expect(activityRows(gatefold.page)).toHaveCount(2);
});

test('a second copy opens the window of the first, and ends', async ({ world }) => {
  world.settle();
  const gatefold = await launchApp(world, { args: ['--background'] });
  expect(await isShown(gatefold)).toBe(false);
  await openAgain(world, gatefold);
  await expect.poll(() => isShown(gatefold)).toBe(true);
});

test('opening the app again mends a deleted record', async ({ world, gatefold }) => {
  const record = join(world.home, 'app.json');
  await expect.poll(() => existsSync(record)).toBe(true);
  rmSync(record);
  const claude = await connectClient(world);
  expect((await claude.write('note.md', 'x')).text).toContain('NOBODY_TO_ASK');
  await openAgain(world, gatefold);
  await expect.poll(() => existsSync(record)).toBe(true);
  const answer = claude.write('note.md', 'x');
  await approve(gatefold.page, 'note.md');
  expect((await answer).isError).toBe(false);
});

test('Quit asks while a card waits, then refuses it and ends the server', async ({ world, gatefold }) => {
  const { app, page, menu } = gatefold;
  const child = await childOf(gatefold);
  const answer = (await connectClient(world)).write('note.md', 'x');
  await expect(card(page, 'note.md')).toBeVisible();
  const choose = (label: string) =>
    app.evaluate(({ dialog }, chosen) => {
      dialog.showMessageBox = async ({ buttons }) => ({ response: buttons.indexOf(chosen) });
    }, label);

  await choose('Keep running');
  await menu('quit');
  await expect(button(card(page), 'Approve')).toBeEnabled();
  await choose('Quit Gatefold');
  await menu('quit');
  expect(await answer).toEqual({ isError: true, text: expect.stringContaining('NOBODY_TO_ASK') });
  await expect.poll(() => isRunning(child)).toBe(false);
});

test('it quits while the window is still being told of changes', async ({ gatefold }) => {
  await gatefold.page.evaluate(() => setInterval(() => window.gatefold.invoke('settings:update', {}), 5));
  const main = gatefold.app.process();
  await gatefold.quit();
  expect(main.exitCode).toBe(0);
});

test('a killed server is started again', async ({ gatefold }) => {
  const first = await childOf(gatefold);
  process.kill(first, 'SIGKILL');
  await expect.poll(() => gatefold.invoke('server:state')).toMatchObject({ state: 'running', restarts: 1 });
  expect(await childOf(gatefold)).not.toBe(first);
  await gatefold.menu('server');
  await expect(gatefold.page.getByText(/Gatefold is serving .*My documents/)).toBeVisible();
  const { content } = await gatefold.invoke('server:call', {
    name: 'list_allowed_directories',
    arguments: {},
  });
  expect(content[0].text).toContain('My documents');
});

test('a moved home holds everything, the size of the window too', async ({ world }) => {
  const home = join(world.userHome, 'другой home');
  const first = await launchApp(world, { args: ['--home', home] });
  await first.invoke('folders:add', { path: world.folder });
  await first.invoke('clients:connect', { id: 'claude-desktop' });
  await first.resize(900, 600);
  const size = ({ app }: RunningApp) =>
    app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getSize());
  await expect.poll(() => size(first)).toEqual([900, 600]);
  await first.quit();

  const second = await launchApp(world, { env: { GATEFOLD_HOME: home } });
  expect(await size(second)).toEqual([900, 600]);
  const answer = (await connectClient(world, { command: registeredCommand(world) })).write('moved.md', 'x');
  await approve(second.page, 'moved.md');
  expect((await answer).isError).toBe(false);
  expect(existsSync(world.home)).toBe(false);
});

test('start at login adds and removes an autostart entry', async ({ world, gatefold: { invoke } }) => {
  test.skip(process.platform !== 'linux', 'Elsewhere this would change the login items of the real user.');
  const entry = join(world.userHome, '.config', 'autostart', 'gatefold.desktop');
  await invoke('settings:update', { startAtLogin: true });
  await expect.poll(() => existsSync(entry)).toBe(true);
  expect(readFileSync(entry, 'utf8')).toMatch(/^Exec=.*"--background"$/m);
  await invoke('settings:update', { startAtLogin: false });
  await expect.poll(() => existsSync(entry)).toBe(false);
});

test("the menus follow the system's language, then the setting", async ({ world }) => {
  test.skip(process.platform !== 'linux', 'Only Linux takes the language from variables.');
  const { app, invoke } = await launchApp(world, { env: { LANGUAGE: 'ru_RU', LANG: 'ru_RU.UTF-8' } });
  const quitLabel = () => app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('quit').label);
  expect(await quitLabel()).toBe('Выйти из Gatefold');
  await invoke('settings:update', { language: 'zh-CN' });
  await expect.poll(quitLabel).toBe('退出 Gatefold');
});
