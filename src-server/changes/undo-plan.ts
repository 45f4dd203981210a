// Plans the reverse of earlier steps against the disk as it is now.
import { asGatefoldError, GatefoldError } from '../contract/errors.ts';
import type { ConflictChoice, UndoConflict } from '../contract/history.ts';
import type { Draft } from '../sandbox/draft.ts';
import { allIn, type Entry, type FileEntry, filesIn, sameContent } from '../sandbox/entry.ts';
import { quote } from '../sandbox/path-rules.ts';
import { ancestorsOf, type Move, type Put, type Step } from '../sandbox/step.ts';
import type { Versions } from './versions.ts';

const isFileOrNone = (entry: Entry | null) => !entry || entry.kind === 'file';

/** Makes one step of all that put a file at one path, so that a hundred edits go back in one write and one diff. */
function merged(steps: Step[]): Step[] {
  const result: Step[] = [];
  const open = new Map<string, Put>();
  for (const step of steps) {
    if (step.kind === 'move' || !isFileOrNone(step.before) || !isFileOrNone(step.after)) {
      open.clear();
      result.push(step);
      continue;
    }
    const earlier = open.get(step.path);
    const put = earlier ?? { ...step };
    put.after = step.after;
    if (!earlier) result.push(put);
    open.set(step.path, put);
  }
  return result.filter((step) => step.kind === 'move' || step.before || step.after);
}

export class UndoPlan {
  readonly draft: Draft;
  readonly conflicts: UndoConflict[] = [];
  readonly #versions: Versions;
  readonly #overwrite: boolean;
  readonly #inConflict = new Set<string>();

  constructor(draft: Draft, versions: Versions, onConflict: ConflictChoice) {
    this.draft = draft;
    this.#versions = versions;
    this.#overwrite = onConflict !== 'skip';
  }

  async reverse(steps: Step[]): Promise<void> {
    for (const step of steps.toReversed()) {
      await this.draft.pace.go();
      await (step.kind === 'put' ? this.#reversePut(step) : this.#reverseMove(step)).catch(
        (error: unknown) => {
          throw asGatefoldError(error, quote(step.path));
        },
      );
    }
  }

  /** Gives a path this content, whatever file is there. */
  async restore(path: string, version: FileEntry): Promise<void> {
    const current = await this.draft.snapshot(path);
    if (await sameContent(current, version, this.draft.pace)) return;
    if (current && current.kind !== 'file' && !this.#conflict(path, 'occupied')) return;
    this.#put(path, current, version);
  }

  /** The steps to commit. Throws if one needs a version that is gone. */
  async finish(): Promise<Step[]> {
    const steps = merged(this.draft.steps);
    for (const step of steps) {
      for (const [path, file] of filesIn(step.path, step.kind === 'put' ? step.after : null)) {
        if (this.draft.pace.due) await this.draft.pace.go();
        if (!this.#versions.has(file))
          throw new GatefoldError('NOT_FOUND', `The earlier version of ${quote(path)} is no longer kept.`);
      }
    }
    return steps;
  }

  async #reversePut({ path, before, after }: Put): Promise<void> {
    const { draft } = this;
    // A folder that the change only made, and that has been put to use since, stays.
    const onlyMade = !before && after?.kind === 'folder' && after.children.size === 0;
    if (onlyMade && !draft.isEmptyFolder(path)) return;
    const current = await draft.snapshot(path);
    if (!(await sameContent(current, after, draft.pace))) {
      if (await sameContent(current, before, draft.pace)) return;
      if (!this.#conflict(path, !current ? 'missing' : after ? 'changed' : 'occupied')) return;
    }
    this.#put(path, current, before, after?.kind === 'file' ? after.mode : undefined);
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
    if (this.#makeWay(from)) draft.move(path, from);
  }

  /** Returns whether to go ahead. */
  #conflict(path: string, kind: UndoConflict['kind']): boolean {
    if (!this.#inConflict.has(path)) this.conflicts.push({ path, kind });
    this.#inConflict.add(path);
    return this.#overwrite;
  }

  /** A file or link may now stand where one of the path's folders was. Returns whether to go ahead. */
  #makeWay(path: string): boolean {
    for (const ancestor of ancestorsOf(path)) {
      const entry = this.draft.get(ancestor);
      if (entry?.kind === 'folder') break;
      if (!entry) continue;
      if (!this.#conflict(ancestor, 'occupied')) return false;
      this.#put(ancestor, entry, null);
    }
    return true;
  }

  /** `modeLeft` is the mode that the change left the file with. Any other is the user's own, and stays. */
  #put(path: string, current: Entry | undefined, wanted: Entry | null, modeLeft?: number): void {
    for (const [each, { kind }] of allIn(path, current)) {
      if (kind === 'other')
        throw new GatefoldError(
          'NOT_A_FILE',
          `${quote(each)} is a pipe, socket or device. Move it aside first.`,
        );
    }
    if (!current && !this.#makeWay(path)) return;
    let after = wanted;
    if (current?.kind === 'file' && wanted?.kind === 'file') {
      const { mode = wanted.mode, owner } = current.mode === modeLeft ? wanted : current;
      // Sync and build programs would overlook new content under an old time.
      after = { ...wanted, mode, owner, modified: undefined };
    }
    this.draft.put({ path, before: current ?? null, after });
  }
}
