// Settles a commit that did not finish: wholly applied if the journal has it, otherwise wholly taken back.
import { existsSync, rmdirSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { GatefoldError } from '../contract/errors.ts';
import type { LogWriter } from '../log/writer.ts';
import { clearAsides } from '../sandbox/clear-asides.ts';
import { paths, quote } from '../sandbox/path-rules.ts';
import { revertStep } from '../sandbox/revert-step.ts';
import { Site } from '../sandbox/site.ts';
import { PathSet, pathsOf, phasesOf } from '../sandbox/step.ts';
import { Intent } from './intent.ts';
import { dayOf, type Journal } from './journal.ts';
import { namesOrNone } from './own-files.ts';
import { dayMs, type placesIn } from './places.ts';
import { logEntryOf } from './record.ts';

/** For this long, a missing subfolder is expected back: sync programs and editors move them aside for a moment. */
const absenceMs = 60_000;

const ageOf = ({ record }: Intent) => Date.now() - Date.parse(record.time);

/** Takes steps back, from `last` down. Says which paths someone else has changed since, if any. */
export async function rollBack(site: Site, intent: Intent, last: number): Promise<string | undefined> {
  const { steps } = intent.record;
  const phases = new Map(phasesOf(steps).map((start, phase) => [start, phase]));
  const made = new PathSet();
  for (const step of steps) if (step.kind === 'put' && step.after?.kind === 'folder') made.add(step.path);
  const leftAlone = [];
  for (const [index, step] of [...steps.entries()].slice(0, last + 1).toReversed()) {
    const folders = (step.kind === 'move' ? pathsOf(step) : [step.path]).map(paths.path.dirname);
    const missing = folders.filter((folder) => !site.reaches(folder));
    // A folder that the change itself makes is missing if it never got that far.
    const astray = missing.some((folder) => !made.holds(folder));
    if (astray && ageOf(intent) < absenceMs) throw new Error('A folder is missing.');
    if (missing.length > 0 ? astray : !(await revertStep(site, index, step)))
      leftAlone.push(quote(step.path));
    await site.pause();
    const phase = phases.get(index);
    if (phase !== undefined) site.settle();
    if (phase) intent.mark({ phase: phase - 1 });
  }
  if (leftAlone.length === 0) return undefined;
  return `Changed by someone else meanwhile, and left as found: ${leftAlone.slice(0, 20).join(', ')}.`;
}

export class Recovery {
  readonly #places: ReturnType<typeof placesIn>;
  readonly #journal: Journal;
  readonly #log: LogWriter;
  /** The paths of the changes that have yet to be taken back. */
  #unsettled = new PathSet();

  constructor(places: ReturnType<typeof placesIn>, journal: Journal, log: LogWriter) {
    this.#places = places;
    this.#journal = journal;
    this.#log = log;
  }

  /** Call under the lock, so that any intent is a dead or failed commit's. Leaves the intent file empty. */
  async run(): Promise<void> {
    const { intent: path, waiting } = this.#places;
    this.#unsettled = new PathSet();
    if (existsSync(waiting)) {
      for (const name of namesOrNone(waiting)) {
        const shelved = Intent.read(join(waiting, name));
        if (!shelved || (await this.#settle(shelved))) rmSync(join(waiting, name));
      }
      if (namesOrNone(waiting).length === 0) rmdirSync(waiting);
    }
    if (!statSync(path, { throwIfNoEntry: false })?.size) return;
    const intent = Intent.read(path);
    if (!intent) return truncateSync(path);
    const [day, { offset, fate }] = [dayOf(intent.record.time), intent.state];
    // The journal moves on, so its answer is noted while it is still to be had.
    if (!fate) intent.mark({ fate: this.#journal.hasLineAt(day, offset) ? 'stands' : 'falls' });
    if (intent.state.fate === 'falls') this.#journal.cut(day, offset);
    if (await this.#settle(intent)) intent.clear();
    else intent.shelve(waiting);
  }

  /** A late roll-back would take a newer change at the same path with it. */
  assertSettled(real: string): void {
    if (!this.#unsettled.overlaps(real)) return;
    throw new GatefoldError(
      'BUSY',
      `${quote(real)} is part of an interrupted change, which is taken back once all its folders can be reached. Ask the user to connect their drives, then try again.`,
    );
  }

  /** False if it has to wait. */
  async #settle(intent: Intent): Promise<boolean> {
    const { record, state } = intent;
    const { steps, folders } = record;
    const stands = state.fate === 'stands';
    const site = new Site(record.id);
    let message;
    try {
      if (!folders.every((folder) => existsSync(folder))) throw new Error('A folder is offline.');
      if (stands) await clearAsides(site, steps);
      else message = await rollBack(site, intent, (phasesOf(steps)[state.phase + 1] ?? steps.length) - 1);
    } catch {
      if (ageOf(intent) < 365 * dayMs) return this.#postpone(intent);
      message = 'Its folder could not be reached for a year, so it was left as it is.';
    } finally {
      site.close();
    }
    if (!state.logged)
      this.#log.append({ ...logEntryOf(record, stands ? 'applied' : 'rolled-back'), message });
    return true;
  }

  #postpone(intent: Intent): false {
    const { record, state } = intent;
    if (state.fate === 'falls') for (const path of record.steps.flatMap(pathsOf)) this.#unsettled.add(path);
    else if (!state.logged) {
      this.#log.append(logEntryOf(record, 'applied'));
      intent.mark({ logged: true });
    }
    return false;
  }
}
