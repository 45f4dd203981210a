// Every change, and every undo, is a list of these two kinds of step. Each can be reversed.
import type { Entry } from './entry.ts';
import { fold, paths } from './path-rules.ts';

export interface Put {
  kind: 'put';
  path: string;
  before: Entry | null;
  after: Entry | null;
  /** Where `after` is copied from. */
  from?: string;
  /** A parent folder that the next step needs. */
  implied?: true;
}

export interface Move {
  kind: 'move';
  from: string;
  path: string;
  entry: Entry['kind'];
  /** In planning only: tells whether the file changed while the user was deciding. */
  stamp?: string | undefined;
}

export type Step = Put | Move;

export const pathsOf = (step: Step): string[] =>
  step.from === undefined ? [step.path] : [step.from, step.path];

export function* ancestorsOf(path: string): Generator<string> {
  for (
    let child = path, parent = paths.path.dirname(path);
    parent !== child;
    child = parent, parent = paths.path.dirname(parent)
  ) {
    yield parent;
  }
}

/** Paths, with a quick test of whether another one is, holds or lies in any of them. */
export class PathSet {
  readonly #paths = new Set<string>();
  readonly #ancestors = new Set<string>();

  add(path: string): void {
    const folded = fold(path);
    this.#paths.add(folded);
    for (const ancestor of ancestorsOf(folded)) {
      if (this.#ancestors.has(ancestor)) break;
      this.#ancestors.add(ancestor);
    }
  }

  has(path: string): boolean {
    return this.#paths.has(fold(path));
  }

  holdsAnyBelow(path: string): boolean {
    return this.#ancestors.has(fold(path));
  }

  overlaps(path: string): boolean {
    if (this.#paths.size === 0) return false;
    if (this.has(path) || this.holdsAnyBelow(path)) return true;
    for (const ancestor of ancestorsOf(fold(path))) if (this.#paths.has(ancestor)) return true;
    return false;
  }
}

/**
 * Splits steps into phases, as the index at which each begins. Within a phase no step reuses
 * another's path, so the disk alone shows which were done, and only the phase needs recording.
 */
export function phasesOf(steps: Step[]): number[] {
  const starts = [0];
  let touched = new PathSet();
  let movedFolders = new PathSet();
  for (const [index, step] of steps.entries()) {
    const own = step.kind === 'move' ? pathsOf(step) : [step.path];
    const movesFolder = step.kind === 'move' && step.entry === 'folder';
    if (
      own.some(
        (path) =>
          touched.has(path) || movedFolders.overlaps(path) || (movesFolder && touched.holdsAnyBelow(path)),
      )
    ) {
      starts.push(index);
      [touched, movedFolders] = [new PathSet(), new PathSet()];
    }
    for (const path of own) {
      touched.add(path);
      if (movesFolder) movedFolders.add(path);
    }
  }
  return starts;
}
