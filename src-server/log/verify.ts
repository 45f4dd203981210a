import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Progress } from '../contract/history.ts';
import type { LogCheck } from '../contract/log.ts';
import { follows } from './chain.ts';
import { listLogFiles } from './files.ts';
import { type LogLine, readLogFile } from './lines.ts';

const pauseEveryBytes = 512 * 1024;

interface VerifyOptions {
  signal?: AbortSignal;
  /** In bytes. */
  onProgress?: (progress: Progress) => void;
}

export async function verifyLog(home: string, { signal, onProgress }: VerifyOptions = {}): Promise<LogCheck> {
  const files = listLogFiles(home);
  const total = files.reduce((sum, file) => sum + file.bytes, 0);
  const check: LogCheck = { files: files.length, records: 0, problems: [] };
  let done = 0;
  let nextPause = 0;

  for (const file of files) {
    let previous = '';
    let number = 0;
    let damaged = false;
    for (const line of readLogFile(file.path)) {
      if (done >= nextPause) {
        onProgress?.({ done: Math.min(done, total), total });
        await setImmediate(undefined, { signal });
        nextPause = done + pauseEveryBytes;
      }
      done += line.end - line.start;
      number += 1;
      if (line.record) check.records += 1;
      if (damaged || line.text === '') continue;
      if (line.record && follows(previous, line.text, line.record.hash)) previous = line.record.hash;
      else if (!line.torn || (await staysTorn(file.path, line))) {
        damaged = true;
        const kind = line.record ? 'chain-broken' : line.torn ? 'torn-last-line' : 'unreadable';
        check.problems.push({ file: file.name, line: number, kind });
      }
    }
  }
  onProgress?.({ done: total, total });
  return check;
}

/** A running server's record can be seen half written. */
async function staysTorn(path: string, line: LogLine): Promise<boolean> {
  await setTimeout(50);
  const [again] = readLogFile(path, line.start);
  return again?.torn === true;
}
