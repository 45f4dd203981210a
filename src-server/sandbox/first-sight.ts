import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { privateFolder } from '../home/home.ts';
import { hashOf } from './entry.ts';

/** Makes a missing folder only once. If it goes missing later, its drive is unplugged, and an empty twin would mislead. */
export function createAtFirstSight(folder: string, home: string): void {
  const name = hashOf(Buffer.from(folder));
  if (existsSync(join(home, 'seen-folders', name))) return;
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(privateFolder(home, 'seen-folders'), name), folder);
  } catch {
    // The folder then shows as offline, and the start-up line says so.
  }
}
