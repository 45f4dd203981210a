// Settles a commit that did not finish: wholly applied if the journal has it, otherwise wholly taken back.
import { existsSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { LogWriter } from '../log/writer.ts';
import { clearAsides } from '../sandbox/apply-step.ts';
import { revertStep } from '../sandbox/revert-step.ts';
import { Site } from '../sandbox/site.ts';
import { phasesOf, type Step } from '../sandbox/step.ts';
import { Intent, type Unfinished } from './intent.ts';
import { dayOf, type Journal } from './journal.ts';
import { namesOrNone } from './own-files.ts';
import { dayMs, type placesIn } from './places.ts';
import { logEntryOf } from './record.ts';

/** Takes steps back, from `last` down. Returns the paths that someone else has changed since, which it left alone. */
export async function rollBack(site: Site, intent: Intent, steps: Step[], last: number): Promise<string[]> {
  const phases = phasesOf(steps);
  const leftAlone = [];
  for (const [index, step] of [...steps.entries()].slice(0, last + 1).toReversed()) {
    if (!(await revertStep(site, index, step))) leftAlone.push(step.path);
    await site.pause();
    const phase = phases.indexOf(index);
    if (phase >= 0) site.settle();
    if (phase > 0) intent.mark(phase - 1);
  }
  return leftAlone;
}

export const leftAloneNote = (leftAlone: string[]): string =>
  `Changed by someone else meanwhile, and left as found: ${leftAlone
    .slice(0, 20)
    .map((path) => JSON.stringify(path))
    .join(', ')}.`;

export class Recovery {
  readonly #places: ReturnType<typeof placesIn>;
  readonly #journal: Journal;
  readonly #log: LogWriter;

  constructor(places: ReturnType<typeof placesIn>, journal: Journal, log: LogWriter) {
    this.#places = places;
    this.#journal = journal;
    this.#log = log;
  }

  /** Call under the lock, so that any intent is a dead or failed commit's. Leaves the intent file empty. */
  async run(): Promise<void> {
    const { intent: path, waiting } = this.#places;
    const intent = new Intent(path);
    const unfinished = statSync(path, { throwIfNoEntry: false })?.size ? intent.read() : undefined;
    if (unfinished) {
      const { record, offset, fate } = unfinished;
      // The journal moves on, so its answer is noted while it is still to be had.
      if (!fate) intent.mark(this.#journal.confirm(dayOf(record.time), offset) ? 'stands' : 'falls');
      intent.shelve(waiting, record.id);
    }
    if (!existsSync(waiting)) return;
    for (const name of namesOrNone(waiting)) {
      const shelved = new Intent(join(waiting, name));
      const each = shelved.read();
      if (!each || (await this.#settle(shelved, each))) rmSync(join(waiting, name));
    }
    if (namesOrNone(waiting).length === 0) rmdirSync(waiting);
  }

  /** False if it has to wait. */
  async #settle(intent: Intent, { record, phase, fate, logged }: Unfinished): Promise<boolean> {
    const { steps, folders } = record;
    const site = new Site(record.id);
    let message;
    try {
      if (!folders.every((folder) => existsSync(folder))) throw new Error('A folder is offline.');
      if (fate === 'stands') await clearAsides(site, steps);
      else {
        const leftAlone = await rollBack(
          site,
          intent,
          steps,
          (phasesOf(steps)[phase + 1] ?? steps.length) - 1,
        );
        message = leftAlone.length > 0 ? leftAloneNote(leftAlone) : undefined;
      }
    } catch {
      if (Date.now() - Date.parse(record.time) < 365 * dayMs) return false;
      message = 'Its folder could not be reached for a year, so it was left as it is.';
    } finally {
      site.close();
    }
    if (!logged)
      this.#log.append({ ...logEntryOf(record, fate === 'stands' ? 'applied' : 'rolled-back'), message });
    return true;
  }
}
