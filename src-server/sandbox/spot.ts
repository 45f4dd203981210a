import { linkSync, lstatSync, renameSync, rmdirSync, type Stats, unlinkSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { systemCode } from '../contract/errors.ts';
import { type Entry, readTree } from './entry.ts';
import type { FolderHandle } from './folder-handle.ts';
import type { Pace } from './pace.ts';

/** Virus scanners, indexers and sync programs hold files for a moment. */
const retryDelaysMs = [10, 40, 150, 400];

async function patiently(act: () => void): Promise<void> {
  for (const delay of retryDelaysMs) {
    try {
      return act();
    } catch (error) {
      const code = systemCode(error);
      if (code !== 'EPERM' && code !== 'EBUSY' && !(code === 'EACCES' && process.platform === 'win32'))
        throw error;
      await setTimeout(delay);
    }
  }
  act();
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

  /** Unsafe: replaces whatever is there. */
  renameOver(other: Spot): Promise<void> {
    return patiently(() => this.#with(other, renameSync));
  }

  /** Fails if the other name is taken. */
  renameTo(other: Spot): Promise<void> {
    return patiently(() => {
      if (other.stat()) throw taken();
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
