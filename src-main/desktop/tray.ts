// The tray icon. Nothing depends on it, as some desktops have no tray.
import { join } from 'node:path';
import { app, Menu, Tray } from 'electron';
import { rendererFolder } from '../places.ts';
import type { Commands } from './commands.ts';
import { pauseItem, quitItem } from './menu.ts';
import { t } from './words.ts';

let tray: Tray | undefined;

function iconFor(pending: number): string {
  const name = process.platform === 'darwin' ? 'trayTemplate' : pending > 0 ? 'tray-pending' : 'tray';
  return join(rendererFolder, `${name}.png`);
}

export function setTray(commands: Commands, paused: boolean, pending: number): void {
  const status =
    pending > 0 ? t('tray.pending', { count: pending }) : t(paused ? 'tray.paused' : 'tray.idle');
  app.setBadgeCount(pending);
  tray ??= new Tray(iconFor(pending)).on('click', () => {
    // On macOS a click opens the menu.
    if (process.platform !== 'darwin') commands.open();
  });
  tray.setImage(iconFor(pending));
  tray.setToolTip(`Gatefold: ${status}`);
  if (process.platform === 'darwin') tray.setTitle(pending > 0 ? String(pending) : '');
  tray.setContextMenu(
    Menu.buildFromTemplate([
      {
        label: status,
        enabled: pending > 0,
        click: () => commands.open({ kind: 'navigate', screen: 'approvals' }),
      },
      { label: t('tray.open'), click: () => commands.open() },
      pauseItem(commands, paused),
      { type: 'separator' },
      quitItem(commands),
    ]),
  );
}
