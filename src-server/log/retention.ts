import { rmSync } from 'node:fs';
import { listLogFiles, startOf } from './files.ts';

const dayMs = 24 * 60 * 60 * 1000;

/** Deletes the files whose every record is over `days` old. Whole files go, so no chain is cut. */
export function pruneLog(home: string, days: number): void {
  const cutoff = Date.now() - days * dayMs;
  for (const file of listLogFiles(home)) {
    // A file spans at most a day from the time in its name, which outlives a copy or a restored backup.
    const start = Date.parse(startOf(file));
    if (start + dayMs <= cutoff) rmSync(file.path, { force: true });
  }
}
