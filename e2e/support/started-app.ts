// Lets a test drive an app that a server has started.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect } from '@playwright/test';
import { isRunning } from './processes.ts';
import type { World } from './world.ts';

/** Adds a debugging port to the recorded command. Returns the function that waits for that app's window. */
export function awaitNextStart(world: World) {
  const recordFile = join(world.home, 'app.json');
  const portFile = join(world.home, 'app', 'DevToolsActivePort');
  const record = JSON.parse(readFileSync(recordFile, 'utf8'));
  record.launch.args.push('--remote-debugging-port=0');
  writeFileSync(recordFile, JSON.stringify(record));
  rmSync(portFile, { force: true });

  return async () => {
    const port = () => readFileSync(portFile, 'utf8').split('\n')[0];
    await expect(() => expect(port()).toMatch(/^\d+$/)).toPass({ timeout: 60_000 });
    const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port()}`);
    const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
    const pid = processInfo.find(({ type }) => type === 'browser').id;
    world.onEnd(async () => {
      process.kill(pid);
      await expect.poll(() => isRunning(pid)).toBe(false);
    });
    const [context] = browser.contexts();
    return context.pages()[0] ?? context.waitForEvent('page');
  };
}
