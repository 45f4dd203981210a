// Which versions stay: all within the set number of days while they fit, and the last week's in any case.
import { rmSync } from 'node:fs';
import type { Settings } from '../contract/settings.ts';
import { type FileEntry, filesIn, hashed } from '../sandbox/entry.ts';
import { Pace } from '../sandbox/pace.ts';
import type { Step } from '../sandbox/step.ts';
import { dayOf, type Journal } from './journal.ts';
import { dayMs } from './places.ts';
import { putsIn } from './record.ts';
import type { Versions } from './versions.ts';

const protectedDays = 7;

const dayBefore = (days: number) => dayOf(new Date(Date.now() - days * dayMs).toISOString());

export function filesOn(side: 'before' | 'after', steps: Step[]): FileEntry[] {
  return putsIn(steps).flatMap((step) => Array.from(filesIn(step.path, step[side]), ([, file]) => file));
}

export class Retention {
  readonly #journal: Journal;
  readonly #versions: Versions;

  constructor(journal: Journal, versions: Versions) {
    this.#journal = journal;
    this.#versions = versions;
  }

  /** The bytes that keeping a change's old content would add. */
  needOf(steps: Step[]): number {
    const missing = filesOn('before', steps).filter((file) => !this.#versions.has(file));
    return [...new Map(missing.map((file) => [file.hash ?? file, file.size])).values()].reduce(
      (sum, size) => sum + size,
      0,
    );
  }

  /** Whether the change's old content can be kept, if need be by dropping versions over a week old. */
  async fits(steps: Step[], { bytes: most }: Settings['versions'], pace: Pace): Promise<boolean> {
    const need = this.needOf(steps);
    if (need === 0 || this.#versions.usage() + need <= most) return true;
    if (need > most) return false;
    // Some of it may be kept already.
    for (const file of filesOn('before', steps)) await hashed(file, pace);
    const young = await this.#keptBy(this.#journal.days().filter((day) => day >= dayBefore(protectedDays)));
    const rest = this.needOf(steps);
    return rest === 0 || [...young.values()].reduce((sum, size) => sum + size, rest) <= most;
  }

  /** Drops whole days, oldest first: those past their time, then as many as `room` more bytes need. `inUse` stays. */
  async prune({ days, bytes: most }: Settings['versions'], room = 0, inUse: FileEntry[] = []): Promise<void> {
    const keep = new Set(inUse.flatMap(({ hash }) => hash ?? []));
    let bytes = room;
    for (const day of this.#journal.days().toReversed()) {
      const added =
        day >= dayBefore(days)
          ? [...(await this.#keptBy([day]))].filter(([hash]) => !keep.has(hash))
          : undefined;
      bytes += added?.reduce((sum, [, size]) => sum + size, 0) ?? 0;
      if (!added || (bytes > most && day < dayBefore(protectedDays))) rmSync(this.#journal.fileOf(day));
      else for (const [hash] of added) keep.add(hash);
    }
    await this.#versions.sweep(keep, new Pace());
  }

  async purge(): Promise<void> {
    for (const day of this.#journal.days()) rmSync(this.#journal.fileOf(day));
    await this.#versions.sweep(new Set(), new Pace());
  }

  /** The size of each version that these days' changes name, by hash. */
  async #keptBy(days: string[]): Promise<Map<string, number>> {
    const sizes = new Map<string, number>();
    for await (const { steps } of this.#journal.newestFirst(undefined, days)) {
      for (const file of [...filesOn('before', steps), ...filesOn('after', steps)]) {
        if (file.hash && !sizes.has(file.hash) && this.#versions.has(file)) sizes.set(file.hash, file.size);
      }
    }
    return sizes;
  }
}
