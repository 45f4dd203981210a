import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { stringify } from 'csv-stringify/sync';
import type { LogRecord } from '../contract/log.ts';

type Records = Iterable<LogRecord> | AsyncIterable<LogRecord>;

const columns = [
  'time',
  'client',
  'tool',
  'effect',
  'outcome',
  'decision',
  'paths',
  'bytes',
  'changeId',
  'undoes',
  'code',
  'message',
  'connection',
  'hash',
] as const;

/**
 * Spreadsheets that split at semicolons or tabs, as they do in much of Europe, or that trim spaces, can start
 * a cell inside one of ours. So every place where a formula could begin gets the apostrophe, not only the first.
 */
const asText = (cell: string) => cell.replace(/(?<=^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g, "'");

const csv = (rows: unknown[][]) =>
  stringify(rows, {
    record_delimiter: 'windows',
    quoted_string: true,
    cast: { string: asText, object: (list) => asText(Object.values(list).join('\n')) },
  });

const formats = {
  jsonl: {
    heading: '',
    text: (records: LogRecord[]) => records.map((record) => `${JSON.stringify(record)}\n`).join(''),
  },
  csv: {
    // Without the BOM, Excel reads the file in the system's code page.
    heading: `\uFEFF${csv([[...columns]])}`,
    text: (records: LogRecord[]) => csv(records.map((record) => columns.map((column) => record[column]))),
  },
};

/** Writes the records, ends `destination`, and returns how many there were. */
export async function exportLog(
  records: Records,
  format: keyof typeof formats,
  destination: Writable,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: (records: number) => void } = {},
): Promise<number> {
  const { heading, text } = formats[format];
  let count = 0;
  async function* parts() {
    yield heading;
    let batch: LogRecord[] = [];
    for await (const record of records) {
      count += 1;
      if (batch.push(record) < 200) continue;
      yield text(batch);
      batch = [];
      onProgress?.(count);
    }
    yield text(batch);
  }
  await pipeline(parts, destination, { signal });
  return count;
}
