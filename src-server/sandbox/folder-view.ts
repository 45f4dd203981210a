// For reading, the working directory serves as the held folder. The kernel says where it really is,
// as it does for a descriptor, and a bare name is found in it in half the time that /proc takes.
import { type Dirent, lstatSync, readdirSync, type Stats } from 'node:fs';
import { isMainThread } from 'node:worker_threads';
import { FolderHandle, swapped } from './folder-handle.ts';
import { paths } from './path-rules.ts';

/** A folder to look into. `act` must be synchronous. */
export type FolderView = Pick<FolderHandle, 'real' | 'at' | 'list' | 'stat' | 'close'>;

const canStand = process.platform === 'linux' && isMainThread;
const ifThere = { throwIfNoEntry: false } as const;
const withTypes = { withFileTypes: true } as const;

let standing: Standing | undefined;
let leaving = false;

/** Staying would keep the user from ejecting the drive. */
function leave(): void {
  [standing, leaving] = [undefined, false];
  process.chdir('/');
}

class Standing implements FolderView {
  readonly real: string;

  constructor(real: string) {
    this.real = real;
  }

  /** False if a link took it somewhere else. */
  static enter(view: Standing): boolean {
    if (!leaving) setImmediate(leave);
    [standing, leaving] = [undefined, true];
    process.chdir(view.real);
    if (process.cwd() === view.real) standing = view;
    return standing === view;
  }

  at<T>(name: string, act: (path: string) => T): T {
    this.#return();
    return act(name);
  }

  list(): Dirent[] {
    this.#return();
    return readdirSync('.', withTypes);
  }

  stat(name: string): Stats | undefined {
    this.#return();
    return lstatSync(name, ifThere);
  }

  close(): void {}

  #return(): void {
    if (standing !== this && !Standing.enter(this)) throw swapped();
  }
}

/** The folder at exactly this real path. Fails if any part of the path is now a link. */
export function viewFolder(real: string): FolderView {
  const view = new Standing(real);
  return canStand && Standing.enter(view) ? view : FolderHandle.open(real);
}

export function inView<T>(real: string, act: (folder: FolderView) => T): T {
  const folder = viewFolder(real);
  try {
    return act(folder);
  } finally {
    folder.close();
  }
}

export const statOf = (real: string): Stats | undefined =>
  inView(paths.path.dirname(real), (folder) => folder.stat(paths.path.basename(real) || '.'));
