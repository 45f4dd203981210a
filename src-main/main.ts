// The app's entry: finds the home, makes sure of being the only copy there, and starts.
import { parseArgs } from 'node:util';
import { app, dialog, Menu } from 'electron';
import { findHome, privateFolder } from '../src-server/home/home.ts';
import { t } from './desktop/words.ts';
import { asFailure } from './ipc/failure.ts';
import { start } from './start.ts';
import { declarePage } from './window/page.ts';

async function main(): Promise<void> {
  // Not strict, as Chromium's own switches are among the arguments.
  const { values } = parseArgs({
    args: process.argv.slice(1),
    strict: false,
    options: { home: { type: 'string' } },
  });
  const home = findHome(typeof values.home === 'string' ? values.home : undefined);
  // Inherited from a server that started the app, it would overrule the token that the app shows and renews.
  delete process.env.GATEFOLD_TOKEN;

  // The single-instance lock lives there too, so each home has one app.
  app.setPath('userData', privateFolder(home, 'app'));
  // Chromium reorders the arguments that it hands over, so they travel as data.
  if (!app.requestSingleInstanceLock({ args: process.argv })) return app.exit(0);

  if (process.platform === 'win32') app.setAppUserModelId('app.gatefold.desktop');
  // Electron's default menu takes time to build, and would only be replaced.
  Menu.setApplicationMenu(null);
  declarePage();
  await app.whenReady();
  await start(home);
}

main().catch(async (error: unknown) => {
  console.error(error);
  await app.whenReady();
  dialog.showErrorBox(t('failed.start'), asFailure(error).message);
  app.exit(1);
});
