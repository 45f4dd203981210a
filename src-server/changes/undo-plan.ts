// Plans the reverse of earlier steps against the disk as it is now.
import { GatefoldError } from '../contract/errors.ts';
import type { ConflictChoice, UndoConflict } from '../contract/history.ts';
import type { Draft } from '../sandbox/draft.ts';
import { type Entry, type FileEntry, filesIn, sameContent } from '../sandbox/entry.ts';
import { quote } from '../sandbox/path-rules.ts';
import type { Move, Put, Step } from '../sandbox/step.ts';
import type { Versions } from './versions.ts';

export class UndoPlan {
  readonly draft: Draft;
  readonly conflicts: UndoConflict[] = [];
  readonly #versions: Versions;
  readonly #overwrite: boolean;

  constructor(draft: Draft, versions: Versions, onConflict: ConflictChoice) {
    this.draft = draft;
    this.#versions = versions;
    this.#overwrite = onConflict !== 'skip';
  }

  async reverse(steps: Step[]): Promise<void> {
    for (const step of steps.toReversed()) {
      await this.draft.pace.go();
      await (step.kind === 'put' ? this.#reversePut(step) : this.#reverseMove(step));
    }
  }

  /** Gives a path this content, whatever file is there. */
  async restore(path: string, version: FileEntry): Promise<void> {
    const current = await this.draft.snapshot(path);
    if (await sameContent(current, version, this.draft.pace)) return;
    if (current && current.kind !== 'file' && !this.#conflict(path, 'occupied')) return;
    this.#put(
      path,
      current,
      current?.kind === 'file' ? { ...version, mode: current.mode, owner: current.owner } : version,
    );
  }

  async #reversePut({ path, before, after }: Put): Promise<void> {
    const { draft } = this;
    const current = await draft.snapshot(path);
    if (!(await sameContent(current, after, draft.pace))) {
      if (await sameContent(current, before, draft.pace)) return;
      // A folder that the change only made, and that has been put to use since, stays.
      if (!before && after?.kind === 'folder' && after.children.size === 0) return;
      if (!this.#conflict(path, !current ? 'missing' : after ? 'changed' : 'occupied')) return;
    }
    this.#put(path, current, before);
  }

  async #reverseMove({ from, path }: Move): Promise<void> {
    const { draft } = this;
    const [moved, occupant] = [draft.get(path), draft.get(from)];
    if (!moved) {
      if (!occupant) this.#conflict(path, 'missing');
      return;
    }
    // Where case does not count, both names of a respelled file find it.
    if (occupant && occupant !== moved) {
      if (!this.#conflict(from, 'occupied')) return;
      this.#put(from, await draft.snapshot(from), null);
    }
    draft.move(path, from);
  }

  /** Returns whether to go ahead. */
  #conflict(path: string, kind: UndoConflict['kind']): boolean {
    this.conflicts.push({ path, kind });
    return this.#overwrite;
  }

  #put(path: string, current: Entry | undefined, wanted: Entry | null): void {
    for (const [each, file] of filesIn(path, wanted)) {
      if (!this.#versions.has(file))
        throw new GatefoldError('NOT_FOUND', `The earlier version of ${quote(each)} is no longer kept.`);
    }
    // Sync and build programs would overlook new content under an old time.
    const after = current && wanted?.kind === 'file' ? { ...wanted, modified: undefined } : wanted;
    this.draft.put({ path, before: current ?? null, after });
  }
}
