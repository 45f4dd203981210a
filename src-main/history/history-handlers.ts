import type { Handlers } from '../ipc/serve.ts';
import type { Topics } from '../ipc/topics.ts';
import type { Tasks } from '../tasks.ts';
import { WorkerCalls } from '../workers/worker-calls.ts';
import type { HistoryMethods } from './history.worker.ts';

/** Soon after the start, which it must not slow, and then daily, as the app may run for weeks. */
const firstMaintenanceMs = 2000;
const maintenanceMs = 24 * 60 * 60 * 1000;

export function historyHandlers(home: string, tasks: Tasks, topics: Topics): Handlers<'history:'> {
  const history = new WorkerCalls<HistoryMethods>('history', home);
  const changed = () => topics.changed('history');
  const maintain = () => history.call('maintain', undefined).then(changed, console.error);
  setTimeout(maintain, firstMaintenanceMs);
  setInterval(maintain, maintenanceMs);

  return {
    'history:change': ({ id }) => history.call('describe', id),
    'history:versions': ({ path }) => history.call('versionsOf', path),
    'history:preview': (argument) => history.call('preview', argument),
    'history:undo': async (argument) => ({
      changeId: await tasks
        .run('undo', (control) => history.call('undo', argument, control))
        .finally(changed),
    }),
    'history:usage': async () => ({ bytes: await history.call('usage', undefined) }),
    'history:purge': () => history.call('purge', undefined).finally(changed),
  };
}
