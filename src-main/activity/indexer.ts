// Brings the index up to date with the log's files, a slice at a time, so that queries are answered in between.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Progress } from '../../src-server/contract/history.ts';
import { listLogFiles, type LogFile, logFolder } from '../../src-server/log/files.ts';
import { readLogFile } from '../../src-server/log/lines.ts';
import { type Database, idAt, latelyMs } from './database.ts';
import {
  forgetFile,
  forgetOldTouches,
  type IndexedFile,
  type Placed,
  storeRecords,
} from './store-records.ts';

const sliceBytes = 192 * 1024;

/** The log has changed in a way that the index cannot follow. */
export class StaleIndex extends Error {}

export class Indexer {
  readonly #home: string;
  readonly #database: Database;
  /** Files with something unread, the most recently written last. */
  #unread: (LogFile & { offset: number })[] = [];
  readonly #gone = new Map<string, IndexedFile>();
  #tidy = true;
  #bytesRead = 0;

  constructor(home: string, database: Database) {
    this.#home = home;
    this.#database = database;
  }

  lookAtAll(): void {
    const known = new Map(
      this.#database.all<IndexedFile>('SELECT * FROM files').map((file) => [file.name, file]),
    );
    this.#unread = [];
    for (const file of listLogFiles(this.#home)) {
      this.#compare(file, known.get(file.name));
      known.delete(file.name);
    }
    for (const file of known.values()) this.#lose(file);
    this.#unread.sort((a, b) => a.modifiedMs - b.modifiedMs);
    this.#tidy = true;
  }

  lookAt(name: string): void {
    if (!name.endsWith('.jsonl') || name.startsWith('.')) return;
    const path = join(this.#home, logFolder, name);
    const stats = statSync(path, { throwIfNoEntry: false });
    const known = this.#database.get<IndexedFile>('SELECT * FROM files WHERE name = ?', name);
    this.#unread = this.#unread.filter((file) => file.name !== name);
    if (stats?.isFile()) this.#compare({ name, path, bytes: stats.size, modifiedMs: stats.mtimeMs }, known);
    else if (known) this.#lose(known);
  }

  /** In bytes, of the work since the index was last up to date. */
  get progress(): Progress {
    const left = this.#unread.reduce((sum, { bytes, offset }) => sum + Math.max(bytes - offset, 0), 0);
    return { done: this.#bytesRead, total: this.#bytesRead + left };
  }

  /** Does one slice of work, and says what came of it. */
  step(): 'done' | 'nothing-new' | 'records' | 'changes' {
    const [gone] = this.#gone.values();
    if (gone) {
      forgetFile(this.#database, gone);
      this.#gone.delete(gone.name);
      return 'records';
    }
    const file = this.#unread.at(-1);
    if (file) return this.#readOn(file);
    this.#bytesRead = 0;
    this.#tidy &&= forgetOldTouches(this.#database);
    return this.#tidy ? 'nothing-new' : 'done';
  }

  #readOn(file: LogFile & { offset: number }) {
    const from = file.offset;
    const placed: Placed[] = [];
    let offset = from;
    for (const { record, start, end, torn } of readLogFile(file.path, from)) {
      if (torn) break;
      if (record) placed.push({ record, start });
      offset = end;
      if (offset - from >= sliceBytes) break;
    }
    if (offset > from) storeRecords(this.#database, file.name, placed, offset);
    file.offset = offset;
    this.#bytesRead += offset - from;
    if (offset - from < sliceBytes) this.#unread.pop();
    if (placed.length === 0) return 'nothing-new';
    return placed.some(({ record }) => record.outcome === 'applied') ? 'changes' : 'records';
  }

  #compare(file: LogFile, known: IndexedFile | undefined): void {
    if (known && file.bytes < known.offset) this.#lose(known);
    const offset = this.#gone.has(file.name) ? 0 : (known?.offset ?? 0);
    if (file.bytes > offset) this.#unread.push({ ...file, offset });
  }

  #lose(file: IndexedFile): void {
    // Retention takes only old files. What a recent one added to today's overview cannot be told apart.
    if ((file.last ?? 0) > idAt(Date.now() - latelyMs)) throw new StaleIndex();
    this.#gone.set(file.name, file);
  }
}
