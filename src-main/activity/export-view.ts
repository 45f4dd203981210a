// Exports from the log itself, so that the file is complete also while the index is being built.
import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { asGatefoldError } from '../../src-server/contract/errors.ts';
import { exportLog } from '../../src-server/log/export.ts';
import { readLog } from '../../src-server/log/reader.ts';
import type { Argument } from '../ipc/channels.ts';
import type { TaskControl } from '../tasks.ts';
import { spanOf } from './find-records.ts';
import { needlesOf, searchTextOf } from './search-text.ts';

export type ExportRequest = Argument<'activity:export'> & { path: string };

/** `total` is about how many records the log has. Returns how many were written. */
export async function exportView(
  home: string,
  { filter, format, path }: ExportRequest,
  total: number,
  { signal, onProgress }: TaskControl,
): Promise<number> {
  const needles = needlesOf(filter).all;
  const { from, to } = spanOf(filter);

  async function* matching() {
    let done = 0;
    for (const record of readLog(home)) {
      if (++done % 1000 === 0) {
        onProgress({ done, total: Math.max(total, done) });
        await setImmediate(undefined, { signal });
      }
      const time = Date.parse(record.time);
      if (time < from || time > to) continue;
      const text = needles.length > 0 ? searchTextOf(record) : '';
      if (needles.every((needle) => text.includes(needle))) yield record;
    }
  }

  // A cancelled or failed export leaves an earlier file of that name as it was.
  const temporary = `${path}.${randomUUID().slice(0, 8)}.tmp`;
  const stream = createWriteStream(temporary, { flags: 'wx', mode: 0o600 });
  try {
    const count = await exportLog(matching(), format, stream, { signal });
    await rename(temporary, path);
    return count;
  } catch (error) {
    await new Promise((closed) => stream.close(closed));
    await rm(temporary, { force: true });
    throw asGatefoldError(error, path);
  }
}
