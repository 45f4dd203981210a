// Every access to users' files goes through a held folder and one last name, with no link followed.
import {
  closeSync,
  constants,
  type Dirent,
  fchmodSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  open,
  openSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  type Stats,
} from 'node:fs';
import { readdir } from 'node:fs/promises';
import { promisify } from 'node:util';
import { GatefoldError, systemCode } from '../contract/errors.ts';
import { paths } from './path-rules.ts';

const linuxPathOnly = 0o10000000;
const macNoFollowAny = 0x20000000;
export const noFollow = process.platform === 'darwin' ? macNoFollowAny : (constants.O_NOFOLLOW ?? 0);
const folderFlags = constants.O_RDONLY | (constants.O_DIRECTORY ?? 0) | noFollow;

export const swapped = (): GatefoldError =>
  new GatefoldError('CONFLICT', 'A folder on the path was replaced while it was being used. Try again.');

/** Opens each name from the root in turn: slower than one open, but right however the kernel spells the path. */
function openStepwise(real: string): number {
  let held = openSync('/', linuxPathOnly);
  try {
    for (const name of paths.names(real)) {
      const next = openSync(`/proc/self/fd/${held}/${name}`, linuxPathOnly | folderFlags);
      closeSync(held);
      held = next;
    }
    return openSync(`/proc/self/fd/${held}/.`, folderFlags);
  } finally {
    closeSync(held);
  }
}

export class FolderHandle {
  readonly real: string;
  readonly #descriptor: number;
  /** Where the system cannot act relative to a handle, paths are used, between checks of identity. */
  readonly #byPath: boolean;

  private constructor(real: string, descriptor: number, byPath: boolean) {
    this.real = real;
    this.#byPath = byPath;
    this.#descriptor = descriptor;
  }

  /** Takes a folder that was opened by its whole path, once the kernel confirms where it is. */
  static #confirm(real: string, descriptor: number, platform: NodeJS.Platform): FolderHandle {
    if (platform !== 'linux') return new FolderHandle(real, descriptor, true);
    if (readlinkSync(`/proc/self/fd/${descriptor}`) === real)
      return new FolderHandle(real, descriptor, false);
    closeSync(descriptor);
    return new FolderHandle(real, openStepwise(real), false);
  }

  /** Holds the folder at exactly this real path. Fails if any part of the path is now a link. */
  static open(real: string, platform = process.platform): FolderHandle {
    return FolderHandle.#confirm(real, openSync(real, folderFlags), platform);
  }

  static async openSlow(real: string): Promise<FolderHandle> {
    return FolderHandle.#confirm(real, await promisify(open)(real, folderFlags), process.platform);
  }

  /** Runs a call that does not follow a link in its last name, on the entry `name` of this very folder. */
  at<T>(name: string, act: (path: string) => T): T {
    this.#verify();
    const result = act(this.#pathTo(name));
    this.#verify();
    return result;
  }

  /** As `at`, for a call that may wait on a slow drive. */
  async atSlow<T>(name: string, act: (path: string) => Promise<T>): Promise<T> {
    const result = await this.at(name, act);
    this.#verify();
    return result;
  }

  /** Runs `act` in a subfolder of this very folder. */
  async within<T>(name: string, act: (folder: FolderHandle) => Promise<T>): Promise<T> {
    const descriptor = this.at(name, (path) => openSync(path, folderFlags));
    const folder = new FolderHandle(paths.child(this.real, name), descriptor, this.#byPath);
    try {
      return await act(folder);
    } finally {
      folder.close();
    }
  }

  list(): Dirent[] {
    return this.at('.', (path) => readdirSync(path, { withFileTypes: true }));
  }

  listSlow(): Promise<Dirent[]> {
    return this.atSlow('.', (path) => readdir(path, { withFileTypes: true }));
  }

  stat(name: string): Stats | undefined {
    return this.at(name, (path) => lstatSync(path, { throwIfNoEntry: false }));
  }

  setMode(mode: number): void {
    if (process.platform !== 'win32') fchmodSync(this.#descriptor, mode);
  }

  /** Makes the folder's list of names durable. */
  flush(): void {
    try {
      fsyncSync(this.#descriptor);
    } catch (error) {
      // Windows and some network drives cannot flush a folder.
      if (!['EPERM', 'EINVAL', 'ENOTSUP', 'EBADF', 'EISDIR'].includes(systemCode(error) ?? '')) throw error;
    }
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #pathTo(name: string): string {
    return this.#byPath ? paths.child(this.real, name) : `/proc/self/fd/${this.#descriptor}/${name}`;
  }

  #verify(): void {
    if (!this.#byPath) return;
    const held = fstatSync(this.#descriptor, { bigint: true });
    const named = lstatSync(this.real, { bigint: true });
    if (held.ino !== named.ino || !named.isDirectory()) throw swapped();
    if (realpathSync.native(this.real).normalize() !== this.real.normalize()) throw swapped();
  }
}

export function inFolder<T>(real: string, act: (folder: FolderHandle) => T): T {
  const folder = FolderHandle.open(real);
  try {
    return act(folder);
  } finally {
    folder.close();
  }
}

/** Runs `act` with the held parent of `real` and its last name. */
export function inParent<T>(real: string, act: (folder: FolderHandle, name: string) => T): T {
  return inFolder(paths.path.dirname(real), (folder) => act(folder, paths.path.basename(real) || '.'));
}

/** As `inFolder`, for work that takes more than one turn. */
export async function whileInFolder<T>(real: string, act: (folder: FolderHandle) => Promise<T>): Promise<T> {
  const folder = FolderHandle.open(real);
  try {
    return await act(folder);
  } finally {
    folder.close();
  }
}
