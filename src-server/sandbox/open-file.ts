import { closeSync, constants, fstatSync, open, openSync, read, readSync, type Stats } from 'node:fs';
import { promisify } from 'node:util';
import { GatefoldError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import { noFollow, swapped, whileInFolder } from './folder-handle.ts';
import { type FolderView, inView } from './folder-view.ts';
import { paths, quote } from './path-rules.ts';

/** Without blocking, since a named pipe would otherwise hold the server until someone wrote to it. */
const readFlags = constants.O_RDONLY | (constants.O_NONBLOCK ?? 0) | (constants.O_NOCTTY ?? 0) | noFollow;
const quickBytes = 1024 * 1024;

/** A cloud placeholder has a size but no blocks. So has a tiny NTFS file, and on Linux a sparse one. */
export function isOnlineOnly(stats: Pick<Stats, 'blocks' | 'size'>, platform = process.platform): boolean {
  return platform !== 'linux' && stats.blocks === 0 && stats.size > 1024;
}

/** Changes with the content, and survives a rename. */
export const versionOf = (stats: Stats): string => `${stats.ino}:${stats.size}:${stats.mtimeMs}`;

/** Unique to one file in one state. */
export const stampOf = (stats: Stats): string => `${stats.dev}:${versionOf(stats)}:${stats.ctimeMs}`;

/** A regular file, open for reading. */
export class OpenFile {
  readonly name: string;
  readonly stats: Stats;
  readonly size: number;
  readonly #descriptor: number;

  private constructor(folder: FolderView, name: string, descriptor: number) {
    this.name = name;
    this.#descriptor = descriptor;
    try {
      this.stats = fstatSync(descriptor);
      this.size = this.stats.size;
      // Windows has no flag against following a link.
      if (noFollow === 0 && folder.stat(name)?.ino !== this.stats.ino) throw swapped();
      if (this.stats.isFile()) return;
      const cause = this.stats.isDirectory() ? 'a folder. Use list_directory on it' : 'not a regular file';
      throw new GatefoldError('NOT_A_FILE', `${quote(name)} is ${cause}.`);
    } catch (error) {
      closeSync(descriptor);
      throw error;
    }
  }

  static in(folder: FolderView, name: string): OpenFile {
    return new OpenFile(
      folder,
      name,
      folder.at(name, (path) => openSync(path, readFlags)),
    );
  }

  /** Opens a real path that policy has allowed. Fetching a cloud file does not hold other calls up. */
  static async at(real: string): Promise<OpenFile> {
    const [parent, name] = [paths.path.dirname(real), paths.path.basename(real) || '.'];
    const quick = inView(parent, (folder) => {
      const stats = process.platform === 'linux' ? undefined : folder.stat(name);
      return stats && isOnlineOnly(stats) ? undefined : OpenFile.in(folder, name);
    });
    if (quick) return quick;
    return whileInFolder(parent, async (folder) => {
      return new OpenFile(
        folder,
        name,
        await folder.atSlow(name, (path) => promisify(open)(path, readFlags)),
      );
    });
  }

  /** A key for caches. */
  get stamp(): string {
    return stampOf(this.stats);
  }

  /** Fills `buffer` from `position`, and returns the part that the file had bytes for. */
  readSync(buffer: Buffer, position: number): Buffer {
    const wanted = Math.min(buffer.length, this.size - position);
    let filled = 0;
    for (let count = 1; count > 0 && filled < wanted; filled += count) {
      count = readSync(this.#descriptor, buffer, filled, wanted - filled, position + filled);
    }
    return filled === buffer.length ? buffer : buffer.subarray(0, filled);
  }

  /** Up to `length` bytes. Large reads, and those that may have to be fetched, leave the main thread. */
  async read(position: number, length: number, reuse?: Buffer): Promise<Buffer> {
    const wanted = Math.max(0, Math.min(length, this.size - position));
    const buffer = reuse?.subarray(0, wanted) ?? Buffer.allocUnsafe(wanted);
    if (wanted < quickBytes && this.stats.blocks > 0) return this.readSync(buffer, position);
    let filled = 0;
    for (let count = 1; count > 0 && filled < wanted; filled += count) {
      ({ bytesRead: count } = await promisify(read)(
        this.#descriptor,
        buffer,
        filled,
        wanted - filled,
        position + filled,
      ));
    }
    return buffer.subarray(0, filled);
  }

  readAll(): Promise<Buffer> {
    return this.read(0, this.size);
  }

  /** The whole file. Each chunk is overwritten by the next. */
  async *chunks(): AsyncGenerator<Buffer> {
    const buffer = Buffer.allocUnsafe(Math.min(this.size, quickBytes));
    for (let position = 0; position < this.size; position += buffer.length) {
      yield await this.read(position, buffer.length, buffer);
    }
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}

export async function withFile<T>(real: string, use: (file: OpenFile) => Promise<T>): Promise<T> {
  const file = await OpenFile.at(real);
  try {
    return await use(file);
  } finally {
    file.close();
  }
}

/** The whole of a file that is to be rewritten. */
export function readEditable(real: string): Promise<{ bytes: Buffer; stats: Stats }> {
  return withFile(real, async (file) => {
    if (file.size <= limits.editableFileBytes) return { bytes: await file.readAll(), stats: file.stats };
    throw new GatefoldError(
      'LIMIT',
      `${quote(file.name)} is over 64 MB, the most that can be rewritten. Write a new file instead.`,
    );
  });
}
