import { writeFileSync } from 'node:fs';
import { asGatefoldError, GatefoldError } from '../contract/errors.ts';
import type { Progress } from '../contract/history.ts';
import type { Settings } from '../contract/settings.ts';
import { pruneLog } from '../log/retention.ts';
import type { LogWriter } from '../log/writer.ts';
import { applyStep } from '../sandbox/apply-step.ts';
import { clearAsides } from '../sandbox/clear-asides.ts';
import { hashed } from '../sandbox/entry.ts';
import { Pace } from '../sandbox/pace.ts';
import { quote } from '../sandbox/path-rules.ts';
import { Site } from '../sandbox/site.ts';
import { pathsOf, phasesOf } from '../sandbox/step.ts';
import { Brake } from './brake.ts';
import { Intent } from './intent.ts';
import { dayOf, Journal } from './journal.ts';
import { sweepLocks, underLock } from './lock.ts';
import { placesIn } from './places.ts';
import { type ChangeRecord, logEntryOf, recordToLine } from './record.ts';
import { Recovery, rollBack } from './recovery.ts';
import { filesOn, Retention } from './retention.ts';
import { Versions } from './versions.ts';

export interface CommitOptions {
  settings: Settings;
  /** Heeded until the intent is written. From then on the commit completes. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

const ownFolder = "Gatefold's own folder, where old versions are kept,";

/** The state that all processes share for changes, and the one way to commit one. */
export class Store {
  readonly journal: Journal;
  readonly versions: Versions;
  readonly retention: Retention;
  readonly brake: Brake;
  readonly recovery: Recovery;
  readonly #home: string;
  readonly #places: ReturnType<typeof placesIn>;
  readonly #log: LogWriter;

  constructor(home: string, log: LogWriter) {
    this.#home = home;
    this.#places = placesIn(home);
    this.#log = log;
    this.journal = new Journal(this.#places.journal);
    this.versions = new Versions(this.#places.versions);
    this.retention = new Retention(this.journal, this.versions);
    this.brake = new Brake(this.journal);
    this.recovery = new Recovery(this.#places, this.journal, log);
  }

  /** Runs `work` under the lock, once whatever a dead process left has been settled. */
  async exclusively<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    try {
      return await underLock(this.#places.locks, signal, async () => {
        await this.recovery.run();
        return work();
      });
    } catch (error) {
      throw asGatefoldError(error, ownFolder);
    }
  }

  /** Drops versions and log files past their time. */
  upkeep(settings: Settings): Promise<void> {
    return this.exclusively(undefined, async () => {
      await this.retention.prune(settings.versions);
      pruneLog(this.#home, settings.logDays);
      sweepLocks(this.#places.locks);
      writeFileSync(this.#places.upkeep, new Date().toISOString());
    });
  }

  /** Call within `exclusively`. It returns once the change is durable and logged, or throws with nothing changed. */
  async commit(change: Omit<ChangeRecord, 'format' | 'time'>, options: CommitOptions): Promise<void> {
    const { steps } = change;
    for (const path of steps.flatMap(pathsOf)) this.recovery.assertSettled(path);
    await this.#keep(change, options);
    const record: ChangeRecord = { format: 1, time: new Date().toISOString(), ...change };
    const [day, line] = [dayOf(record.time), recordToLine(record)];
    const intent = new Intent(this.#places.intent, record, { offset: this.journal.sizeOf(day), phase: 0 });
    const site = new Site(record.id);
    const phases = new Map(phasesOf(steps).map((start, phase) => [start, phase]));
    let reached = -1;
    let subject = ownFolder;
    try {
      intent.begin(line);
      for (const [index, step] of steps.entries()) {
        const phase = phases.get(index);
        if (phase) {
          site.settle();
          subject = ownFolder;
          intent.mark({ phase });
        }
        reached = index;
        subject = quote(step.from ?? step.path) + (step.from ? ` (to ${quote(step.path)})` : '');
        await applyStep(site, index, step, this.versions.pathOf);
        await site.pause();
        options.onProgress?.({ done: index + 1, total: steps.length });
      }
      site.flush();
      subject = ownFolder;
      this.journal.append(day, line);
    } catch (error) {
      throw await this.#takeBack(site, intent, reached, asGatefoldError(error, subject));
    }
    await this.#finish(site, intent);
  }

  async #keep(
    { steps, undoable }: Pick<ChangeRecord, 'steps' | 'undoable'>,
    { settings, signal, onProgress }: CommitOptions,
  ): Promise<void> {
    const pace = new Pace(signal);
    const [old, fresh] = [undoable ? filesOn('before', steps) : [], filesOn('after', steps)];
    const need = undoable ? this.retention.needOf(steps) : 0;
    if (need > 0 && this.versions.usage() + need > settings.versions.bytes) {
      await this.retention.prune(settings.versions, need, [...old, ...fresh]);
    }
    await this.versions.keep(old, fresh, settings.versions.bytes, pace, onProgress);
    // Recovery tells by its hash whether a new file is the one that the commit placed.
    for (const file of fresh) await hashed(file, pace);
    await pace.go();
  }

  async #takeBack(site: Site, intent: Intent, reached: number, cause: GatefoldError): Promise<GatefoldError> {
    const [day, { offset }] = [dayOf(intent.record.time), intent.state];
    let outcome = 'Nothing was changed.';
    try {
      if (reached >= 0) {
        // Its line may be in the journal although the flush failed. Until this mark, recovery would go by that.
        outcome = 'The change may or may not stand: look at the files before you redo it.';
        if (this.journal.sizeOf(day) > offset) intent.mark({ fate: 'falls' });
        outcome = 'What was begun will be taken back as soon as the folder can be reached.';
        this.journal.cut(day, offset);
        outcome = (await rollBack(site, intent, reached)) ?? 'Nothing was changed.';
      }
      intent.clear();
    } catch {
      // The intent stays, and recovery takes over.
    } finally {
      site.close();
    }
    return new GatefoldError(cause.code, `${cause.message} ${outcome}`, cause.detail);
  }

  /** The change stands whatever happens here. An intent that stays makes the next commit finish the job first. */
  async #finish(site: Site, intent: Intent): Promise<void> {
    const { record } = intent;
    try {
      const cleared = await clearAsides(site, record.steps).then(
        () => true,
        () => false,
      );
      this.#log.append(logEntryOf(record, 'applied'));
      if (cleared) intent.clear();
      else intent.mark({ logged: true });
    } catch (error) {
      console.error(
        `Gatefold applied change ${record.id}, but could not log it yet: ${asGatefoldError(error, ownFolder).message}`,
      );
    } finally {
      site.close();
    }
  }
}
