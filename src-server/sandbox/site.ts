import { systemCode } from '../contract/errors.ts';
import { FolderHandle } from './folder-handle.ts';
import { Pace } from './pace.ts';
import { fold, paths } from './path-rules.ts';
import { Spot } from './spot.ts';
import type { Move } from './step.ts';
import { workNameOf } from './unreachable.ts';

const mostHeld = 100;

/** A path, with the names beside it under which its step stages new content and sets old content aside. */
export interface Spots {
  target: Spot;
  staged: Spot;
  aside: Spot;
}

/** Where case does not count, such a move's two names are one, so it goes by way of a third. */
export const onlyRespells = ({ from, path }: Move): boolean =>
  paths.path.dirname(from) === paths.path.dirname(path) && fold(from) === fold(path);

/** The folders that one change is working in, held until they are flushed. */
export class Site {
  /** A commit that has begun is never cancelled. */
  readonly pace = new Pace();
  readonly #changeId: string;
  readonly #held = new Map<string, FolderHandle>();

  constructor(changeId: string) {
    this.#changeId = changeId;
  }

  spots(path: string, step: number): Spots {
    const aside = this.asideIn(paths.path.dirname(path), step);
    return {
      target: new Spot(aside.folder, paths.path.basename(path)),
      staged: new Spot(aside.folder, workNameOf(this.#changeId, step, 'new')),
      aside,
    };
  }

  asideIn(folder: string, step: number): Spot {
    return new Spot(this.#hold(folder), workNameOf(this.#changeId, step, 'old'));
  }

  reaches(folder: string): boolean {
    try {
      this.#hold(folder);
      return true;
    } catch (error) {
      if (['ENOENT', 'ENOTDIR', 'ELOOP'].includes(systemCode(error) ?? '')) return false;
      throw error;
    }
  }

  /** Call between steps. */
  async pause(): Promise<void> {
    if (this.#held.size > mostHeld) this.settle();
    if (this.pace.due) await this.pace.rest();
  }

  flush(): void {
    for (const folder of this.#held.values()) folder.flush();
  }

  /** Flushes and lets go, since later steps may find other folders at the same paths. */
  settle(): void {
    try {
      this.flush();
    } finally {
      this.close();
    }
  }

  close(): void {
    for (const folder of this.#held.values()) folder.close();
    this.#held.clear();
  }

  #hold(real: string): FolderHandle {
    const folder = this.#held.get(real) ?? FolderHandle.open(real);
    this.#held.set(real, folder);
    return folder;
  }
}
