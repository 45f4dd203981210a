// A page of the records that match a filter, newest first.
import { join } from 'node:path';
import type { LogRecord } from '../../src-server/contract/log.ts';
import { logFolder } from '../../src-server/log/files.ts';
import { readLogFile } from '../../src-server/log/lines.ts';
import type { ActivityFilter, Argument } from '../ipc/channels.ts';
import type { ActivityPage, ActivityRow } from '../ipc/views.ts';
import { type Database, idAt } from './database.ts';
import { type Needles, needlesOf } from './search-text.ts';

const pageRows = 100;
/** The index only narrows the search, so a long query loses nothing by being cut to this many terms. */
const mostTerms = 48;
const mostCompletions = 150;

const quoted = (trigram: string) => `"${trigram.replaceAll('"', '""')}"`;

/** The trigrams that start with a word of one or two characters. Null when so many do that the word is common. */
function completions(database: Database, word: string): string[] | null {
  const found: string[] = [];
  for (let from = word; found.length <= mostCompletions; from = `${found.at(-1)}\x01`) {
    const next = database.get<{ term: string }>('SELECT term FROM trigrams WHERE term >= ? LIMIT 1', from);
    if (!next?.term.startsWith(word)) return found;
    found.push(next.term);
  }
  return null;
}

/** An FTS5 query made only of quoted trigrams, so that nothing typed is ever syntax. Empty if none would help. */
function narrowing(database: Database, { words, marks }: Needles): string {
  const terms = new Set(marks.map(quoted));
  for (const word of words.slice(0, mostTerms)) {
    const letters = Array.from(word);
    for (let at = 0; at + 3 <= letters.length; at++) terms.add(quoted(letters.slice(at, at + 3).join('')));
    const longer = letters.length < 3 ? completions(database, word) : null;
    // No text holds three separators in a row.
    if (longer) terms.add(`(${[...longer, '\x01\x01\x01'].map(quoted).join(' OR ')})`);
  }
  return [...terms].slice(0, mostTerms).join(' AND ');
}

/** In milliseconds, with both ends included. */
export const spanOf = ({ since, until }: ActivityFilter) => ({
  from: since ? Date.parse(since) : 0,
  to: until ? Date.parse(until) : Infinity,
});

export function findRecords(database: Database, { filter, cursor }: Argument<'activity:page'>): ActivityPage {
  const needles = needlesOf(filter);
  const query = narrowing(database, needles);
  const { from, to } = spanOf(filter);
  const below = Math.min(Number(cursor ?? Infinity), idAt(to + 1));
  const id = query ? 'search.rowid' : 'id';
  const rows = database.all<ActivityRow>(
    `SELECT id, time, client, tool, effect, outcome, decision, changeId, path, pathCount
     FROM ${query ? 'search CROSS JOIN records ON id = search.rowid' : 'records'}
     WHERE ${query ? 'search MATCH ? AND' : ''} ${id} >= ? AND ${id} < ?
     ${' AND instr(records.text, ?)'.repeat(needles.all.length)}
     ORDER BY ${id} DESC LIMIT ${pageRows + 1}`,
    ...(query ? [query] : []),
    BigInt(idAt(from)),
    BigInt(below),
    ...needles.all,
  );
  return {
    rows: rows
      .slice(0, pageRows)
      .map((row) => ({ ...row, decision: row.decision ?? undefined, changeId: row.changeId ?? undefined })),
    next: rows.length > pageRows ? String(rows[pageRows - 1]?.id) : null,
  };
}

/** The whole record, from the log itself. */
export function readRecord(database: Database, home: string, id: number): LogRecord | null {
  const place = database.get<{ name: string; start: number }>(
    'SELECT name, start FROM records JOIN files ON files.id = file WHERE records.id = ?',
    id,
  );
  if (!place) return null;
  const [line] = readLogFile(join(home, logFolder, place.name), place.start);
  return line?.record ?? null;
}

export function facetsOf(database: Database) {
  const valuesOf = (kind: string) =>
    database
      .all<{ value: string }>('SELECT DISTINCT value FROM facets WHERE kind = ? LIMIT 500', kind)
      .map(({ value }) => value);
  return { clients: valuesOf('client'), tools: valuesOf('tool') };
}
