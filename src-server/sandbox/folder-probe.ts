import { realpathSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { sep } from 'node:path';
import { realSpelling } from './folders.ts';

export interface Whereabouts {
  real: string;
  offline: boolean;
}

/** A network drive that is gone can take many seconds to say so. */
const slowMs = 250;

/** Looks for folders on each call. One that was slow to fail is looked for off the main thread, so it stops nothing else. */
export class FolderProbe {
  readonly #lastReal = new Map<string, string>();
  /** Whether a look is under way. */
  readonly #slow = new Map<string, boolean>();

  find(path: string): Whereabouts {
    // The last separator makes the look fail for a file.
    const asFolder = path + sep;
    if (!this.#slow.has(path)) {
      const began = performance.now();
      try {
        const real = realpathSync.native(asFolder);
        this.#lastReal.set(path, real);
        return { real, offline: false };
      } catch {
        if (performance.now() - began < slowMs) return { real: realSpelling(path), offline: true };
      }
    }
    if (!this.#slow.get(path)) {
      this.#slow.set(path, true);
      realpath(asFolder).then(
        () => this.#slow.delete(path),
        () => this.#slow.set(path, false),
      );
    }
    return { real: this.#lastReal.get(path) ?? path, offline: true };
  }
}
