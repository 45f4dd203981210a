import { app, Menu, type MenuItemConstructorOptions as Item } from 'electron';
import type { Screen } from '../ipc/views.ts';
import type { Commands } from './commands.ts';
import { t } from './words.ts';

const screens: Screen[] = ['overview', 'approvals', 'activity', 'folders', 'clients', 'rules', 'server'];
const line: Item = { type: 'separator' };
/** Electron's own labels for roles are in English only. */
const role = (name: NonNullable<Item['role']>): Item => ({ role: name, label: t(`menu.${name}`) });

export const pauseItem = (commands: Commands, paused: boolean): Item => ({
  id: 'pause',
  label: t('menu.pause'),
  type: 'checkbox',
  checked: paused,
  click: () => commands.setPaused(!paused),
});

export const quitItem = (commands: Commands): Item => ({
  id: 'quit',
  label: t('menu.quit'),
  click: commands.quit,
});

export function setMenu(commands: Commands, paused: boolean): void {
  const mac = process.platform === 'darwin';
  const goTo = (screen: Screen, key: string | number): Item => ({
    id: screen,
    label: t(`screen.${screen}`),
    accelerator: `CommandOrControl+${key}`,
    click: () => commands.open({ kind: 'navigate', screen }),
  });
  const settings = goTo('settings', ',');
  const quit = { ...quitItem(commands), accelerator: 'CommandOrControl+Q' };
  const addFolder: Item = {
    id: 'add-folder',
    label: t('menu.addFolder'),
    accelerator: 'CommandOrControl+O',
    click: () => commands.open({ kind: 'add-folder' }),
  };

  const macApp = [role('about'), line, settings, line, role('hide'), role('hideOthers'), line, quit];
  const file = [addFolder, pauseItem(commands, paused), line, role('close')];
  const edit = [
    role('undo'),
    role('redo'),
    line,
    role('cut'),
    role('copy'),
    role('paste'),
    role('selectAll'),
  ];
  const view = [
    ...screens.map((screen, place) => goTo(screen, place + 1)),
    line,
    role('resetZoom'),
    role('zoomIn'),
    role('zoomOut'),
    line,
    role('togglefullscreen'),
  ];
  const last: Item = mac
    ? { label: t('menu.window'), role: 'window', submenu: [role('minimize'), role('zoom')] }
    : { label: t('menu.help'), submenu: [role('about')] };
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(mac ? [{ label: app.name, submenu: macApp }] : []),
      { label: t('menu.file'), submenu: mac ? file : [...file, settings, line, quit] },
      { label: t('menu.edit'), submenu: edit },
      { label: t('menu.view'), submenu: view },
      last,
    ]),
  );
}
