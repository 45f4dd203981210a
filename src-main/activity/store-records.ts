// Writes log records into the index, and takes a file's records out again.
import type { LogRecord } from '../../src-server/contract/log.ts';
import { type Database, idAt, latelyMs, slotMs } from './database.ts';
import { searchTextOf } from './search-text.ts';

export interface IndexedFile {
  id: number;
  name: string;
  /** How much of it has been read. */
  offset: number;
  records: number;
  /** The lowest and highest of its records' ids. */
  first: number | null;
  last: number | null;
}

export interface Placed {
  record: LogRecord;
  start: number;
}

const countedAs = ({ effect, outcome }: LogRecord) =>
  outcome === 'denied'
    ? 'denials'
    : outcome === 'applied'
      ? 'changes'
      : outcome === 'ok' && effect === 'read'
        ? 'reads'
        : null;

function insert(database: Database, file: IndexedFile, { record, start }: Placed, wantedId: number): number {
  const text = searchTextOf(record);
  const { time, client, tool, effect, outcome, decision = null, changeId = null, paths } = record;
  const values = [
    file.id,
    start,
    text,
    time,
    client,
    tool,
    effect,
    outcome,
    decision,
    changeId,
    paths[0] ?? null,
    paths.length,
  ];
  let id = wantedId;
  while (!database.run('INSERT OR IGNORE INTO records VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?)', id, ...values))
    id++;
  database.run('INSERT INTO search (rowid, text) VALUES (?, ?)', BigInt(id), text);
  return id;
}

/** What the overview and the filters' lists need, so that they never go through the records. */
function summarise(database: Database, file: IndexedFile, records: LogRecord[]): void {
  for (const kind of ['client', 'tool'] as const) {
    for (const value of new Set(records.map((record) => record[kind]))) {
      database.run('INSERT OR IGNORE INTO facets VALUES (?, ?, ?)', kind, value, file.id);
    }
  }
  const slots = new Map<number, { reads: number; changes: number; denials: number }>();
  for (const record of records) {
    const counted = countedAs(record);
    const ms = Date.parse(record.time);
    if (!counted || Number.isNaN(ms)) continue;
    const slot = Math.floor(ms / slotMs);
    const counts = slots.get(slot) ?? { reads: 0, changes: 0, denials: 0 };
    slots.set(slot, counts);
    counts[counted]++;
    if (counted !== 'denials' && ms > Date.now() - latelyMs) touch(database, record, ms);
  }
  for (const [slot, { reads, changes, denials }] of slots) {
    database.run(
      `INSERT INTO counts VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
       SET reads = reads + excluded.reads, changes = changes + excluded.changes, denials = denials + excluded.denials`,
      slot,
      file.id,
      reads,
      changes,
      denials,
    );
  }
}

function touch(database: Database, { client, effect, paths }: LogRecord, ms: number): void {
  database.run('INSERT OR IGNORE INTO doers (client, effect) VALUES (?, ?)', client, effect);
  for (const path of paths) {
    database.run(
      `INSERT INTO touched (who, path, last) VALUES ((SELECT id FROM doers WHERE client = ? AND effect = ?), ?, ?)
       ON CONFLICT DO UPDATE SET last = max(last, excluded.last)`,
      client,
      effect,
      path,
      ms,
    );
  }
}

/** Stores the next records of a file, and how far it has been read, in one step. */
export function storeRecords(database: Database, name: string, placed: Placed[], offset: number): void {
  database.transaction(() => {
    const file = database.get<IndexedFile>(
      `INSERT INTO files (name, offset, records) VALUES (?, ?, ?)
       ON CONFLICT DO UPDATE SET offset = excluded.offset, records = records + excluded.records RETURNING *`,
      name,
      offset,
      placed.length,
    ) as IndexedFile;
    let { first, last } = file;
    for (const each of placed) {
      const at = idAt(Date.parse(each.record.time));
      const follows = last !== null && last >= at && last < at + idAt(1000);
      const id = insert(database, file, each, follows ? (last ?? 0) + 1 : at);
      first = Math.min(first ?? id, id);
      last = Math.max(last ?? id, id);
    }
    database.run('UPDATE files SET first = ?, last = ? WHERE id = ?', first, last, file.id);
    summarise(
      database,
      file,
      placed.map(({ record }) => record),
    );
  });
}

export function forgetFile(database: Database, { id, first, last }: IndexedFile): void {
  const its = 'FROM records WHERE id BETWEEN ? AND ? AND file = ?';
  database.transaction(() => {
    database.run(`DELETE FROM search WHERE rowid IN (SELECT id ${its})`, first, last, id);
    database.run(`DELETE ${its}`, first, last, id);
    database.run('DELETE FROM facets WHERE file = ?', id);
    database.run('DELETE FROM counts WHERE file = ?', id);
    database.run('DELETE FROM files WHERE id = ?', id);
  });
}

/** Returns whether there may be more to forget. */
export function forgetOldTouches(database: Database): boolean {
  const old = 'SELECT id FROM touched WHERE who IN (SELECT id FROM doers) AND last < ? LIMIT 2000';
  return database.run(`DELETE FROM touched WHERE id IN (${old})`, Date.now() - latelyMs) > 0;
}
