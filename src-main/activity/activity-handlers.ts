import { join } from 'node:path';
import { app, dialog } from 'electron';
import { realSpelling } from '../../src-server/sandbox/folders.ts';
import { t } from '../desktop/words.ts';
import type { ActivityFilter } from '../ipc/channels.ts';
import type { Handlers } from '../ipc/serve.ts';
import type { Topics } from '../ipc/topics.ts';
import type { TaskControl, Tasks } from '../tasks.ts';
import type { MainWindow } from '../window/main-window.ts';
import { WorkerCalls } from '../workers/worker-calls.ts';
import type { ActivityMethods } from './activity.worker.ts';
import type { IndexNotice } from './live-index.ts';

const formatNames = { jsonl: 'JSON Lines', csv: 'CSV' };

/** The log has real paths, and the settings have them as they were picked. */
const withRealFolder = (filter: ActivityFilter) => ({
  ...filter,
  folder: filter.folder && realSpelling(filter.folder),
});

export function activityHandlers(
  home: string,
  window: MainWindow,
  tasks: Tasks,
  topics: Topics,
): Handlers<'activity:'> {
  let indexing: (TaskControl & { end(): void }) | undefined;
  const index = new WorkerCalls<ActivityMethods, IndexNotice>('activity', home, ({ found, progress }) => {
    if (found !== 'nothing-new') topics.changed('activity');
    if (found === 'changes') topics.changed('history');
    if (!progress) {
      indexing?.end();
      indexing = undefined;
      return;
    }
    if (!indexing)
      void tasks.run('index', (control) => new Promise<void>((end) => (indexing = { ...control, end })));
    indexing?.onProgress(progress);
  });

  const look = () => void index.call('look', undefined).catch(console.error);
  look();
  window.native.on('focus', look);
  // macOS and Windows may not report what is added to a file until its writer closes it.
  if (process.platform !== 'linux') {
    let timer: NodeJS.Timeout | undefined;
    window.native.on('show', () => (timer ??= setInterval(look, 2000)));
    window.native.on('hide', () => (timer = void clearInterval(timer)));
  }

  return {
    'activity:page': ({ filter, cursor }) => index.call('page', { filter: withRealFolder(filter), cursor }),
    'activity:record': ({ id }) => index.call('record', id),
    'activity:facets': () => index.call('facets', undefined),
    'activity:overview': ({ days }) => index.call('overview', days),
    async 'activity:export'({ filter, format }) {
      const { canceled, filePath: path } = await dialog.showSaveDialog(window.native, {
        title: t('export.title'),
        defaultPath: join(app.getPath('downloads'), `gatefold-activity.${format}`),
        filters: [{ name: formatNames[format], extensions: [format] }],
        properties: ['showOverwriteConfirmation', 'createDirectory'],
      });
      if (canceled) return null;
      const request = { filter: withRealFolder(filter), format, path };
      return {
        path,
        records: await tasks.run('export', (control) => index.call('export', request, control)),
      };
    },
    'activity:verify': () => tasks.run('verify', (control) => index.call('verify', undefined, control)),
  };
}
