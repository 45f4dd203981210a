// Undo and kept versions, off the main thread: diffs and commits of large changes take seconds.
import { workerData } from 'node:worker_threads';
import { History } from '../../src-server/changes/history.ts';
import type { Argument } from '../ipc/channels.ts';
import type { TaskControl } from '../tasks.ts';
import { answerCalls } from '../workers/answer-calls.ts';

const history = new History(workerData as string);

const methods = {
  describe: (changeId: string) => history.describe(changeId),
  versionsOf: (path: string) => history.versionsOf(path),
  preview: ({ request, onConflict }: Argument<'history:preview'>) => history.preview(request, onConflict),
  undo: ({ request, onConflict, signature }: Argument<'history:undo'>, control: TaskControl) =>
    history.undo(request, onConflict, { signature, ...control }),
  usage: () => history.usage(),
  purge: () => history.purge(),
  maintain: () => history.maintain(),
};
export type HistoryMethods = typeof methods;

answerCalls(methods);
