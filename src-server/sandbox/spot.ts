import { linkSync, lstatSync, renameSync, rmdirSync, type Stats, unlinkSync } from 'node:fs';
import { unlink } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { systemCode } from '../contract/errors.ts';
import { type Entry, entryOf, hashChunks, namesIn, readTree } from './entry.ts';
import type { FolderHandle } from './folder-handle.ts';
import { OpenFile, versionOf } from './open-file.ts';
import type { Pace } from './pace.ts';
import { fold } from './path-rules.ts';

/** Virus scanners, indexers and sync programs hold files for a moment. */
const retryDelaysMs = [10, 40, 150, 400];

/** Freeing a larger file takes long enough to hold other calls up. */
const quickBytes = 16 * 1024 * 1024;

async function patiently<T>(act: () => T | Promise<T>): Promise<T> {
  for (const delay of retryDelaysMs) {
    try {
      return await act();
    } catch (error) {
      const code = systemCode(error);
      if (code !== 'EPERM' && code !== 'EBUSY' && !(code === 'EACCES' && process.platform === 'win32'))
        throw error;
      await setTimeout(delay);
    }
  }
  return act();
}

const taken = () => Object.assign(new Error('The name is taken.'), { code: 'EEXIST' });

/** One name in a held folder, and what a commit can do with it. */
export class Spot {
  readonly folder: FolderHandle;
  readonly name: string;

  constructor(folder: FolderHandle, name: string) {
    this.folder = folder;
    this.name = name;
  }

  stat(): Stats | undefined {
    return this.folder.stat(this.name);
  }

  tree(pace: Pace): Promise<Entry | undefined> {
    return readTree(this.folder, this.name, pace);
  }

  /** Whether exactly this entry is here. A file that is still as it was found needs no reading. */
  async holds(expected: Entry, pace: Pace, stats = this.stat()): Promise<boolean> {
    if (pace.due) await pace.go();
    if (!stats) return false;
    if (expected.kind === 'file') {
      if (!stats.isFile() || stats.size !== expected.size) return false;
      const { found, written = found && versionOf(found.stats), hash } = expected;
      if (written === versionOf(stats)) return true;
      // What is too large to keep has no hash, and some drives give a renamed file a new number.
      return hash === undefined ? found?.stats.mtimeMs === stats.mtimeMs : hash === (await this.#hash(pace));
    }
    const actual = entryOf(this.folder, this.name, stats);
    if (expected.kind === 'link') return actual.kind === 'link' && actual.target === expected.target;
    if (expected.kind !== 'folder' || actual.kind !== 'folder') return expected.kind === actual.kind;
    return this.folder.within(this.name, async (inner) => {
      if (namesIn(inner).length !== expected.children.size) return false;
      for (const [name, child] of expected.children)
        if (!(await new Spot(inner, name).holds(child, pace))) return false;
      return true;
    });
  }

  async #hash(pace: Pace): Promise<string> {
    const file = OpenFile.in(this.folder, this.name);
    try {
      return await hashChunks(file, pace);
    } finally {
      file.close();
    }
  }

  isSameFileAs(other: Spot): boolean {
    const identity = ({ folder, name }: Spot) =>
      folder.at(name, (path) => lstatSync(path, { bigint: true, throwIfNoEntry: false }))?.ino;
    const own = identity(this);
    return own !== undefined && own !== 0n && own === identity(other);
  }

  /** Gives the file a second name, which must be free. False where the drive has no links. */
  linkTo(other: Spot): boolean {
    try {
      this.#with(other, linkSync);
      return true;
    } catch (error) {
      if (
        ['EPERM', 'ENOTSUP', 'ENOSYS', 'EMLINK', 'EINVAL', 'EISDIR', 'EACCES'].includes(
          systemCode(error) ?? '',
        )
      )
        return false;
      throw error;
    }
  }

  /** Replaces the other, unless that is no longer the file that was `seen` there. */
  renameOver(other: Spot, seen: Stats): Promise<boolean> {
    return patiently(() => {
      const now = other.stat();
      const unchanged = now?.size === seen.size && now.mtimeMs === seen.mtimeMs;
      if (unchanged) this.#with(other, renameSync);
      return unchanged;
    });
  }

  /** Fails if the other name is taken. A name that this file just had in another case can linger in the system's cache. */
  renameTo(other: Spot, respelled = false): Promise<void> {
    const listed = () => other.folder.list().some(({ name }) => fold(name) === fold(other.name));
    return patiently(() => {
      if (other.stat() && (!respelled || listed())) throw taken();
      this.#with(other, renameSync);
    });
  }

  unlink(): Promise<void> {
    return patiently(() => this.folder.at(this.name, unlinkSync));
  }

  /** Removes it, with all in it, if it is there. No link is followed. */
  async remove(pace: Pace): Promise<void> {
    const stats = this.stat();
    if (!stats) return;
    if (stats.isFile() && stats.size > quickBytes)
      return patiently(() => this.folder.atSlow(this.name, unlink));
    if (!stats.isDirectory()) return this.unlink();
    await this.folder.within(this.name, async (inner) => {
      if ((stats.mode & 0o700) !== 0o700) inner.setMode(0o700);
      for (const entry of inner.list()) {
        if (pace.due) await pace.rest();
        const child = new Spot(inner, entry.name);
        await (entry.isFile() ? child.unlink() : child.remove(pace));
      }
    });
    await patiently(() => this.folder.at(this.name, (path) => rmdirSync(path)));
  }

  #with(other: Spot, act: (from: string, to: string) => void): void {
    this.folder.at(this.name, (from) => other.folder.at(other.name, (to) => act(from, to)));
  }
}
