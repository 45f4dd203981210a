// Connecting clients, and noticing when one comes, goes or rewrites its config.
import { entryKey } from '../src-server/clients/entry.ts';
import type { ClientId } from '../src-server/contract/clients.ts';
import { presenceFolder } from '../src-server/link/presence.ts';
import type { Handlers } from './ipc/serve.ts';
import type { Topics } from './ipc/topics.ts';
import { serverScript } from './places.ts';
import { addFolder } from './settings/folder-handlers.ts';
import type { SettingsStore } from './settings/settings-store.ts';
import { watchPath } from './watch-path.ts';

/** A client that is killed leaves no trace to watch for, so a connected one is looked at again. */
const recheckMs = 30_000;

export function clientHandlers(
  home: string,
  store: SettingsStore,
  topics: Topics,
): Handlers<'clients:' | 'doctor:'> {
  const installation = { home, program: { binary: process.execPath, script: serverScript } };
  const clients = async () => new (await import('../src-server/clients/clients.ts')).Clients(installation);
  const changed = () => topics.changed('clients');
  const watched = new Set<string>();
  let recheck: NodeJS.Timeout | undefined;
  watchPath(presenceFolder(home), changed);

  function remember(id: ClientId, connected: boolean): void {
    store.update(({ clients: ids }) => ({
      clients: [...ids.filter((each) => each !== id), ...(connected ? [id] : [])],
    }));
    changed();
  }

  return {
    async 'clients:list'() {
      const list = await (await clients()).list();
      for (const file of list.flatMap(({ configFiles }) => configFiles)) {
        if (!watched.has(file)) watchPath(file, changed);
        watched.add(file);
      }
      clearTimeout(recheck);
      if (list.some(({ state }) => state === 'connected')) recheck = setTimeout(changed, recheckMs);
      return list;
    },
    async 'clients:connect'({ id }) {
      await (await clients()).connect(id);
      remember(id, true);
    },
    async 'clients:disconnect'({ id }) {
      await (await clients()).disconnect(id);
      remember(id, false);
    },
    async 'clients:import'({ id, file, key }) {
      const known = await clients();
      const result = { added: [] as string[], refused: [] as string[] };
      const { folders } = known.otherServer(id, file, key);
      // Whatever can fail comes first, so that the client is never left with no server at all.
      await known.connect(id);
      remember(id, true);
      for (const folder of folders) {
        try {
          addFolder(home, store, folder);
          result.added.push(folder);
        } catch {
          result.refused.push(folder);
        }
      }
      // One that had our key has just been replaced.
      if (key !== entryKey) known.removeOtherServer(id, file, key);
      changed();
      return result;
    },
    'clients:snippet': async () => (await clients()).snippet(),
    'doctor:run': async () => (await import('../src-server/doctor/doctor.ts')).runChecks(installation),
  };
}
