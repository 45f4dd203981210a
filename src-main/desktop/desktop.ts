// Keeps the menus, the tray and the login item in step with the settings and the waiting cards.
import { app, dialog, nativeTheme } from 'electron';
import type { Launch } from '../../src-server/link/app-record.ts';
import type { Approvals } from '../approvals/approvals.ts';
import type { Topics } from '../ipc/topics.ts';
import type { SettingsStore } from '../settings/settings-store.ts';
import type { MainWindow } from '../window/main-window.ts';
import type { Commands } from './commands.ts';
import { setStartAtLogin } from './login.ts';
import { setMenu } from './menu.ts';
import { setTray } from './tray.ts';
import { languageOf, speak, t } from './words.ts';

interface Parts {
  store: SettingsStore;
  topics: Topics;
  approvals: Approvals;
  window: MainWindow;
  launch: Launch;
}

function commandsFor({ store, approvals, window }: Parts): Commands {
  return {
    open: (event) => window.open(event),
    setPaused: (paused) => changeSetting(window, () => store.update(() => ({ paused }))),
    async quit() {
      if (approvals.count > 0) {
        const { response } = await dialog.showMessageBox({
          type: 'question',
          message: t('quit.question'),
          detail: t('quit.detail', { count: approvals.count }),
          buttons: [t('quit.stay'), t('menu.quit')],
          defaultId: 0,
          cancelId: 0,
        });
        if (response === 0) return;
      }
      app.quit();
    },
  };
}

function changeSetting(window: MainWindow, change: () => void): void {
  try {
    change();
  } catch (error) {
    window.showFailure(t('failed.setting'), error);
  }
}

/** Returns a function that does its work only when its values differ from those of the last time. */
function onNew<Values extends unknown[]>(work: (...values: Values) => void, first?: Values) {
  let last = JSON.stringify(first);
  return (...values: Values) => {
    if (JSON.stringify(values) === last) return;
    last = JSON.stringify(values);
    work(...values);
  };
}

export function joinDesktop(parts: Parts): void {
  const { store, topics, approvals, window, launch } = parts;
  const commands = commandsFor(parts);
  const menu = onNew((paused: boolean, _language: string) => setMenu(commands, paused));
  const tray = onNew((paused: boolean, count: number, _language: string) => setTray(commands, paused, count));
  // While it is on, it is written at each start, so that it follows a moved app.
  const login = onNew(
    (wanted: boolean) => changeSetting(window, () => setStartAtLogin(wanted, launch)),
    [false],
  );

  function follow(): void {
    const { settings, error } = store.read();
    const language = languageOf(settings);
    speak(language);
    nativeTheme.themeSource = settings.theme;
    menu(settings.paused, language);
    if (error === null) login(settings.startAtLogin);
    // The page goes first, at start and with a new card.
    void window.loaded.then(() =>
      setTimeout(() => tray(store.current.paused, approvals.count, language), 100),
    );
  }

  app.setAboutPanelOptions({ applicationName: 'Gatefold', applicationVersion: app.getVersion() });
  follow();
  topics.on('changed', (topic) => {
    if (topic === 'app' || topic === 'approvals') follow();
  });
}
