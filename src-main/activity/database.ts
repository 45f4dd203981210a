// The index of the log. It is a cache: whatever is wrong with it, it is deleted and made again.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite';
import { privateFolder } from '../../src-server/home/home.ts';

const layoutVersion = 1;

const layout = `
  CREATE TABLE files (id INTEGER PRIMARY KEY, name TEXT UNIQUE, offset INT, records INT, first INT, last INT);
  CREATE TABLE records (
    id INTEGER PRIMARY KEY, file INT, start INT, text TEXT, time TEXT, client TEXT, tool TEXT, effect TEXT,
    outcome TEXT, decision TEXT, changeId TEXT, path TEXT, pathCount INT
  );
  CREATE VIRTUAL TABLE search USING fts5 (
    text, content = '', contentless_delete = 1, detail = none, tokenize = 'trigram case_sensitive 1'
  );
  INSERT INTO search (search, rank) VALUES ('automerge', 8);
  CREATE VIRTUAL TABLE trigrams USING fts5vocab (search, instance);
  CREATE TABLE facets (kind TEXT, value TEXT, file INT, PRIMARY KEY (kind, value, file)) WITHOUT ROWID;
  CREATE TABLE counts (
    slot INT, file INT, reads INT, changes INT, denials INT, PRIMARY KEY (slot, file)
  ) WITHOUT ROWID;
  CREATE TABLE touched (id INTEGER PRIMARY KEY, who INT, path TEXT, last INT, UNIQUE (who, path));
  CREATE INDEX touched_lately ON touched (who, last);
  CREATE TABLE doers (id INTEGER PRIMARY KEY, client TEXT, effect TEXT, UNIQUE (client, effect));
  PRAGMA user_version = ${layoutVersion};
`;

/** A record's id is its time, with room for records of the same millisecond. So id order is time order. */
export const idAt = (ms: number) => Math.min(Math.max(ms || 0, 0), 8e12) * 1024;

/** Every time zone's hours and days are whole quarters of an hour. */
export const slotMs = 15 * 60_000;

/** How far back "today" can reach, with room to spare. */
export const latelyMs = 26 * 60 * 60_000;

const fileIn = (home: string) => join(privateFolder(home, 'index'), 'activity.db');

export function deleteDatabase(home: string): void {
  for (const ending of ['', '-wal', '-shm']) rmSync(fileIn(home) + ending, { force: true, recursive: true });
}

export class Database {
  readonly #sqlite: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(home: string) {
    this.#sqlite = new DatabaseSync(fileIn(home));
    try {
      this.#sqlite.exec(`
        PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 4000;
        PRAGMA cache_size = -32000; PRAGMA secure_delete = FAST`);
      // On a database of another layout this fails, like any other damage.
      if (this.get<{ user_version: number }>('PRAGMA user_version')?.user_version !== layoutVersion) {
        this.transaction(() => this.#sqlite.exec(layout));
      }
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Returns the number of rows changed. */
  run(sql: string, ...values: SQLInputValue[]): number {
    return Number(this.#prepared(sql).run(...values).changes);
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#prepared(sql).all(...values) as Row[];
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#prepared(sql).get(...values) as Row | undefined;
  }

  transaction<T>(work: () => T): T {
    this.run('BEGIN');
    try {
      const result = work();
      this.run('COMMIT');
      return result;
    } finally {
      if (this.#sqlite.isTransaction) this.run('ROLLBACK');
    }
  }

  close(): void {
    this.#sqlite.close();
  }

  #prepared(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.#sqlite.prepare(sql)));
    return statement;
  }
}
