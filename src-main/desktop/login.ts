import { mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import { replaceFile } from '../../src-server/home/replace-file.ts';
import type { Launch } from '../../src-server/link/app-record.ts';
import { autostartEntry } from './autostart-entry.ts';

export function setStartAtLogin(wanted: boolean, launch: Launch): void {
  if (process.platform !== 'linux') {
    // Electron quotes the path and each argument itself, though its manual still asks for quotes.
    return app.setLoginItemSettings({ openAtLogin: wanted, path: launch.command, args: launch.args });
  }
  const file = join(app.getPath('appData'), 'autostart', 'gatefold.desktop');
  if (!wanted) return rmSync(file, { force: true });
  mkdirSync(dirname(file), { recursive: true });
  replaceFile(file, autostartEntry(launch), 0o644);
}

/** macOS passes a login item no arguments. */
export const openedAtLogin = () =>
  process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin;
