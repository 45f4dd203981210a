import { stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { app, clipboard, shell } from 'electron';
import { languageOf } from '../desktop/words.ts';
import type { Handlers } from '../ipc/serve.ts';
import type { Topics } from '../ipc/topics.ts';
import type { SettingsStore } from './settings-store.ts';

/** A dead network drive can take minutes to answer, and the whole window waits for the state. */
const patienceMs = 200;

export function appHandlers(store: SettingsStore, topics: Topics): Handlers<'app:' | 'settings:'> {
  const looking = new Map<string, Promise<void>>();
  const offline = new Set<string>();

  async function look(path: string): Promise<void> {
    const stats = await stat(path).catch(() => undefined);
    looking.delete(path);
    const isOffline = !stats?.isDirectory();
    if (isOffline === offline.has(path)) return;
    if (isOffline) offline.add(path);
    else offline.delete(path);
    topics.changed('app');
  }

  return {
    async 'app:state'() {
      const paths = store.current.folders.map(({ path }) => path);
      for (const path of paths) if (!looking.has(path)) looking.set(path, look(path));
      await Promise.race([Promise.all(looking.values()), setTimeout(patienceMs)]);
      const { settings, error } = store.read();
      return {
        settings,
        settingsError: error,
        settingsFile: store.path,
        offlineFolders: paths.filter((path) => offline.has(path)),
        language: languageOf(settings),
        platform: process.platform,
        version: app.getVersion(),
        userHome: homedir(),
      };
    },
    'app:copy': ({ text }) => clipboard.writeText(text),
    'app:reveal': ({ path }) => shell.showItemInFolder(path),
    'settings:update': (preferences) => store.update(() => preferences),
    'settings:reset': () => store.reset(),
  };
}
