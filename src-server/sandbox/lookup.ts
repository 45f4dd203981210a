import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { inFolder } from './folder-handle.ts';
import { looks, paths } from './path-rules.ts';

export interface Found {
  /** As the drive spells it. */
  name: string;
  kind: 'file' | 'folder' | 'link' | 'other';
  target?: string | undefined;
}

/** What a path is resolved against: the disk, or the disk as a change in planning would leave it. */
export interface Lookup {
  find(folder: string, name: string): Found | undefined;
  /** The names in `folder` that look like `name`. */
  alike(folder: string, name: string): string[];
}

/** Windows and macOS find a name in any case, and Windows by its short form too. Rules need the true one. */
export function trueName(path: string, name: string): string {
  return process.platform === 'linux' ? name : paths.path.basename(realpathSync.native(path));
}

/** What this finds only steers the resolving: the result is opened with no link followed. */
export const disk: Lookup = {
  find(folder, name) {
    const path = paths.child(folder, name);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isSymbolicLink()) return { name, kind: 'link', target: readlinkSync(path) };
    return {
      name: trueName(path, name),
      kind: stats.isDirectory() ? 'folder' : stats.isFile() ? 'file' : 'other',
    };
  },
  alike(folder, name) {
    const wanted = looks(name);
    return inFolder(folder, (held) => held.list().map((entry) => entry.name)).filter(
      (each) => looks(each) === wanted,
    );
  },
};
