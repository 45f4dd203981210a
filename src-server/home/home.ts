import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** The folder of everything that Gatefold stores. */
export function findHome(given = process.env.GATEFOLD_HOME): string {
  return resolve(given || join(homedir(), '.gatefold'));
}

/** A folder in the home that only the user can enter, made if missing. */
export function privateFolder(home: string, ...names: string[]): string {
  const folder = join(home, ...names);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}
