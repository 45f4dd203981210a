import { randomBytes } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { asGatefoldError, systemCode } from '../contract/errors.ts';

export interface LogFile {
  name: string;
  path: string;
  bytes: number;
  modifiedMs: number;
}

export const logFolder = 'log';

/** Names start with the first record's time, so a reader knows when a file's turn comes without opening it. */
export function newFileName(time: string): string {
  return `${time.replaceAll(':', '-')}_${randomBytes(4).toString('hex')}.jsonl`;
}

/** No record in the file is older than this. */
export function startOf(file: LogFile): string {
  const parts = /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)/.exec(file.name);
  return parts?.slice(1).join(':') ?? '';
}

/** Oldest first. */
export function listLogFiles(home: string): LogFile[] {
  const folder = join(home, logFolder);
  try {
    return readdirSync(folder)
      .filter((name) => name.endsWith('.jsonl') && !name.startsWith('.'))
      .sort()
      .flatMap((name) => {
        const path = join(folder, name);
        const stats = statSync(path, { throwIfNoEntry: false });
        return stats?.isFile() ? [{ name, path, bytes: stats.size, modifiedMs: stats.mtimeMs }] : [];
      });
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return [];
    throw asGatefoldError(error, "Gatefold's log folder");
  }
}
