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

  /** Whether one of them is this path, or a folder above it. */
  holds(path: string): boolean {
    const folded = fold(path);
    for (const ancestor of ancestorsOf(folded)) if (this.#paths.has(ancestor)) return true;
    return this.#paths.has(folded);
  }

  overlaps(path: string): boolean {
    return this.#paths.size > 0 && (this.holdsAnyBelow(path) || this.holds(path));
  }
}

/** After such a step, the paths below its own lead to other files than before it. */
const swapsFolder = (step: Step) =>
  step.kind === 'move' ? step.entry === 'folder' : step.before !== null && step.after?.kind === 'folder';

/**
 * Splits steps into phases, as the index at which each begins. Within a phase no step reuses
 * another's path, so the disk alone shows which were done, and only the phase needs recording.
 */
export function phasesOf(steps: Step[]): number[] {
  const starts = [0];
  let touched = new PathSet();
  let swapped = new PathSet();
  for (const [index, step] of steps.entries()) {
    const own = step.kind === 'move' ? pathsOf(step) : [step.path];
    const swaps = swapsFolder(step);
    if (
      own.some(
        (path) => touched.has(path) || swapped.overlaps(path) || (swaps && touched.holdsAnyBelow(path)),
      )
    ) {
      starts.push(index);
      [touched, swapped] = [new PathSet(), new PathSet()];
    }
    for (const path of own) {
      touched.add(path);
      if (swaps) swapped.add(path);
    }
  }
  return starts;
}
