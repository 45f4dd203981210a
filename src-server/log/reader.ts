import type { LogRecord } from '../contract/log.ts';
import { listLogFiles, type LogFile, startOf } from './files.ts';
import { readLogFile } from './lines.ts';

type OnSkipped = (file: LogFile) => void;

/** Every server's records, oldest first. Only files whose times overlap are in memory together. */
export function* readLog(home: string, onSkipped?: OnSkipped): Generator<LogRecord> {
  const unopened = listLogFiles(home)
    .map((file) => ({ file, start: startOf(file) }))
    .sort((a, b) => Number(a.start > b.start) - Number(a.start < b.start))
    .reverse();
  // Sorted by time, with the next record last.
  const heads: { record: LogRecord; rest: Generator<LogRecord> }[] = [];
  const advance = (rest: Generator<LogRecord>) => {
    const { done, value: record } = rest.next();
    if (done) return;
    heads.splice(heads.findLastIndex((head) => head.record.time >= record.time) + 1, 0, { record, rest });
  };

  for (;;) {
    const file = unopened.at(-1);
    const head = heads.at(-1);
    if (file && (!head || file.start < head.record.time)) {
      unopened.pop();
      advance(recordsOf(file.file, onSkipped));
    } else if (head) {
      heads.pop();
      yield head.record;
      advance(head.rest);
    } else return;
  }
}

function* recordsOf(file: LogFile, onSkipped?: OnSkipped): Generator<LogRecord> {
  for (const { record, text } of readLogFile(file.path)) {
    if (record) yield record;
    else if (text !== '') onSkipped?.(file);
  }
}
