import { realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { asGatefoldError, GatefoldError } from '../contract/errors.ts';
import type { Access } from '../contract/settings.ts';
import { fold, type PathRules, paths, quote } from './path-rules.ts';
import { unreachablePaths } from './unreachable.ts';

export interface Folder {
  /** Unique among the folders: relative paths start with it where there are several. */
  name: string;
  /** As the user gave it. */
  path: string;
  /** With every link followed. */
  real: string;
  access: Access;
  offline: boolean;
}

/** The real path of as much of `path` as exists, followed by the rest. */
export function realSpelling(path: string): string {
  try {
    if (statSync(path, { throwIfNoEntry: false })) return realpathSync.native(path);
  } catch {
    // What cannot be looked at counts as missing.
  }
  const parent = paths.path.dirname(path);
  return parent === path ? path : paths.child(realSpelling(parent), paths.path.basename(path));
}

export function expandHome(path: string): string {
  return /^~($|[\\/])/.test(path) ? homedir() + path.slice(1) : path;
}

/** Why a folder would give away too much, if it would. */
export function tooWide(real: string, userHome: string, rules: PathRules = paths): string | undefined {
  const systemRoot = rules.platform === 'win32' ? `${process.env.SystemDrive ?? 'C:'}\\` : '/';
  if (fold(real) === fold(systemRoot)) return 'is the whole system drive';
  if (rules.contains(fold(real), fold(userHome))) return 'is the home folder, or holds it';
  return undefined;
}

/** Refuses a folder that must never be served, whether or not it exists. */
export function refuseUnfitFolder(path: string, home: string): void {
  const real = realSpelling(path);
  const own = unreachablePaths(home).some((each) => paths.contains(fold(realSpelling(each)), fold(real)));
  const cause = own
    ? "belongs to Gatefold or to a client's settings"
    : tooWide(real, realSpelling(homedir()));
  if (cause)
    throw new GatefoldError('NOT_ALLOWED', `${quote(path)} ${cause}. Choose a folder of documents instead.`);
}

/** The real path of a folder that the user picked, or an error that says why it cannot be one. */
export function checkFolder(path: string, home: string): string {
  refuseUnfitFolder(path, home);
  try {
    if (statSync(path).isDirectory()) return realpathSync.native(path);
  } catch (error) {
    throw asGatefoldError(error, quote(path));
  }
  throw new GatefoldError('NOT_A_FOLDER', `${quote(path)} is a file. Choose the folder that holds it.`);
}

/** The same folder has the same name for as long as the folders before it stay. */
export function nameFolders(folders: Omit<Folder, 'name'>[], rules: PathRules = paths): Folder[] {
  const taken = new Set<string>();
  return folders.map((folder) => {
    const base = rules.names(folder.path).at(-1)?.replace(/:$/, '') ?? 'folder';
    let name = base;
    for (let count = 2; taken.has(fold(name)); count++) name = `${base}-${count}`;
    taken.add(fold(name));
    return { ...folder, name };
  });
}
