// The activity index, off the main thread.
import { workerData } from 'node:worker_threads';
import { verifyLog } from '../../src-server/log/verify.ts';
import type { Argument } from '../ipc/channels.ts';
import type { TaskControl } from '../tasks.ts';
import { answerCalls, postNotice } from '../workers/answer-calls.ts';
import { type ExportRequest, exportView } from './export-view.ts';
import { facetsOf, findRecords, readRecord } from './find-records.ts';
import { LiveIndex } from './live-index.ts';
import { overviewOf } from './overview.ts';

const home = workerData as string;
const index = new LiveIndex(home, postNotice);

const recordCount = () =>
  index.query((database) => database.get<{ count: number }>('SELECT total(records) AS count FROM files'))
    ?.count ?? 0;

const methods = {
  look: () => index.look(null),
  page: (argument: Argument<'activity:page'>) => index.query((database) => findRecords(database, argument)),
  record: (id: number) => index.query((database) => readRecord(database, home, id)),
  facets: () => index.query(facetsOf),
  overview: (days: number) => index.query((database) => overviewOf(database, days)),
  export: (request: ExportRequest, control: TaskControl) => exportView(home, request, recordCount(), control),
  verify: (_: undefined, control: TaskControl) => verifyLog(home, control),
};
export type ActivityMethods = typeof methods;

answerCalls(methods);
