// Launches the real app. Only the answers of native dialogs are stood in for.
import { join } from 'node:path';
import { _electron as electron } from '@playwright/test';
import type { World } from './world.ts';

export const checkout = join(import.meta.dirname, '..', '..');

interface LaunchOptions {
  /** A packaged app. Without it, the checkout's build runs. */
  executablePath?: string;
  args?: string[];
  env?: Record<string, string>;
}

const leadsOutside =
  /^(GATEFOLD_.*|MCP_.*|XDG_(CONFIG|DATA|CACHE)_HOME|CODEX_HOME|CLAUDE_CONFIG_DIR|ELECTRON_RUN_AS_NODE|LC_.*)$/;

export const appEnvironment = (world: World) => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !leadsOutside.test(name))),
  ...world.homeVariables,
  LANG: 'en_US.UTF-8',
  LANGUAGE: 'en_US',
});

export const rootFlags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

export async function launchApp(world: World, { executablePath, args = [], env }: LaunchOptions = {}) {
  const app = await electron.launch({
    executablePath,
    args: [...(executablePath ? [] : [checkout]), ...rootFlags, ...args],
    env: { ...appEnvironment(world), ...env },
    // The app's own theme decides, not Playwright's emulation.
    colorScheme: null,
    timeout: 60_000,
  });
  const main = app.process();
  const exited = new Promise((resolve) => main.once('exit', resolve));
  const quit = async () => {
    if (main.exitCode === null && main.signalCode === null) await app.close();
  };
  world.onEnd(quit);
  const page = await app.firstWindow();
  await page.waitForURL('gatefold://app/**');

  return {
    app,
    page,
    quit,
    exited,
    async kill() {
      process.kill(await app.evaluate(() => process.pid), 'SIGKILL');
      await exited;
    },
    /** What the user will choose in the native folder picker or save dialog. Null is Cancel. */
    async pick(path: string | null) {
      await app.evaluate(({ dialog }, picked) => {
        const canceled = picked === null;
        dialog.showOpenDialog = async () => ({ canceled, filePaths: canceled ? [] : [picked] });
        dialog.showSaveDialog = async () => ({ canceled, filePath: picked ?? '' });
      }, path);
    },
    /** Calls a channel as the window does. Throws an error that starts with the failure's code. */
    async invoke(channel: string, argument?: unknown) {
      const reply = await page.evaluate(
        ([name, value]) => window.gatefold.invoke(name, value),
        [channel, argument],
      );
      if ('error' in reply) throw new Error(`${reply.error.code}: ${reply.error.message}`);
      return reply.value;
    },
    /** Clicks an item of the native menu: a screen's name, `pause`, `add-folder` or `quit`. */
    menu: (id: string) =>
      app.evaluate(({ Menu }, item) => Menu.getApplicationMenu().getMenuItemById(item).click(), id),
    resize: (width: number, height: number) =>
      app.evaluate(
        ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setSize(...size),
        [width, height],
      ),
  };
}
export type RunningApp = Awaited<ReturnType<typeof launchApp>>;
