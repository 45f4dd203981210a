// An index that follows the log, and mends itself.
import { join } from 'node:path';
import { GatefoldError, systemCode } from '../../src-server/contract/errors.ts';
import type { Progress } from '../../src-server/contract/history.ts';
import { logFolder } from '../../src-server/log/files.ts';
import { watchPath } from '../watch-path.ts';
import { Database, deleteDatabase } from './database.ts';
import { Indexer, StaleIndex } from './indexer.ts';

export interface IndexNotice {
  found: 'nothing-new' | 'records' | 'changes';
  /** Null unless so much is unread that it takes a while. */
  progress: Progress | null;
}

const longWorkBytes = 4 * 1024 * 1024;
/** A busy server writes thousands of records a second. They are read together. */
const gatherMs = 25;
/** SQLite's own codes for failures that a new index would meet too: memory, read-only, input and output, full. */
const notDamage = new Set([7, 8, 10, 13]);

const isDamage = (error: unknown) =>
  error instanceof StaleIndex ||
  (systemCode(error) === 'ERR_SQLITE_ERROR' && !notDamage.has((error as { errcode: number }).errcode & 0xff));

export class LiveIndex {
  readonly #home: string;
  readonly #notify: (notice: IndexNotice) => void;
  /** The files that changed since the last look. Null stands for all of them. */
  readonly #changed = new Set<string | null>();
  #open: { database: Database; indexer: Indexer } | undefined;
  #scheduled = false;

  constructor(home: string, notify: (notice: IndexNotice) => void) {
    this.#home = home;
    this.#notify = notify;
    watchPath(join(home, logFolder), (name) => this.look(name));
    this.look(null);
  }

  look(name: string | null): void {
    this.#changed.add(name);
    this.#schedule((work) => setTimeout(work, gatherMs));
  }

  query<T>(read: (database: Database) => T): T {
    return this.#mending(() => {
      // A first slice, so that a small log is never shown as empty while it is being indexed.
      if (!this.#open || this.#changed.size > 0) this.#step();
      return read(this.#opened().database);
    });
  }

  #schedule(later: (work: () => void) => void): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    later(() => {
      this.#scheduled = false;
      try {
        this.#mending(() => this.#step());
      } catch {
        // The next query tries again, and shows the user the cause.
        this.#changed.add(null);
        this.#notify({ found: 'nothing-new', progress: null });
      }
    });
  }

  #step(): void {
    const { indexer } = this.#opened();
    if (this.#changed.has(null)) indexer.lookAtAll();
    else for (const name of this.#changed) indexer.lookAt(name as string);
    this.#changed.clear();
    const found = indexer.step();
    if (found === 'done') return this.#notify({ found: 'nothing-new', progress: null });
    const { progress } = indexer;
    this.#notify({ found, progress: progress.total > longWorkBytes ? progress : null });
    this.#schedule(setImmediate);
  }

  #opened() {
    if (!this.#open) {
      const database = new Database(this.#home);
      this.#open = { database, indexer: new Indexer(this.#home, database) };
      this.#changed.add(null);
    }
    return this.#open;
  }

  #mending<T>(work: () => T, mended = false): T {
    try {
      return work();
    } catch (error) {
      if (!mended && isDamage(error)) {
        this.#open?.database.close();
        this.#open = undefined;
        deleteDatabase(this.#home);
        this.#notify({ found: 'records', progress: null });
        return this.#mending(work, true);
      }
      if (systemCode(error) !== 'ERR_SQLITE_ERROR') throw error;
      throw new GatefoldError('IO', `The activity index cannot be used: ${(error as Error).message}.`);
    }
  }
}
