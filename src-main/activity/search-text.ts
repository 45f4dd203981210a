// A record's search text, and what a filter looks for in it. The index and the export share both.
import { crc32 } from 'node:zlib';
import type { LogRecord } from '../../src-server/contract/log.ts';
import type { ActivityFilter } from '../ipc/channels.ts';

/** Case, Unicode form, kind of space and kind of slash do not count. Control characters are kept for our use. */
const fold = (text: string) =>
  /^[ -[\]-~]*$/.test(text)
    ? text.toLowerCase()
    : text
        .toWellFormed()
        .normalize('NFKC')
        .toLowerCase()
        .replaceAll('ς', 'σ')
        .replaceAll('\\', '/')
        .replace(/\p{Cc}/gu, ' ');

/**
 * One private character that stands for a client, tool, outcome or folder. Between two separators it is a single
 * trigram, so the one text index answers any mix of filters and words.
 */
const markOf = (field: string, value: string) =>
  String.fromCodePoint(0xf0000 + (crc32(field + value) % 0x1fff0));
const separator = '\x01';

const fields = { client: '\x02', tool: '\x03', outcome: '\x04' } as const;
const fieldNames = Object.keys(fields) as (keyof typeof fields)[];
const spell = (name: keyof typeof fields, value: string) => fields[name] + fold(value) + fields[name];

export function searchTextOf(record: LogRecord): string {
  const marks = new Set(fieldNames.map((name) => markOf(name, record[name])));
  let text = fieldNames.map((name) => spell(name, record[name])).join('');
  text += `${fold(record.changeId ?? '')} ${fold(record.message ?? '')}`;
  for (const path of record.paths) {
    text += `\n${fold(path)}/`;
    marks.add(markOf('folder', path));
    for (const { index } of path.matchAll(/[/\\]/g)) marks.add(markOf('folder', path.slice(0, index)));
  }
  return text + separator + [...marks].join(separator) + separator;
}

export interface Needles {
  /** The words of the search, each to be found anywhere. */
  words: string[];
  marks: string[];
  /** All that a matching text holds. Two values can share a mark, so this has them spelled out too. */
  all: string[];
}

export function needlesOf(filter: ActivityFilter): Needles {
  const words = [...new Set(fold(filter.search ?? '').match(/\S+/g))];
  const marks: string[] = [];
  const spelled: string[] = [];
  for (const name of fieldNames) {
    const value = filter[name];
    if (value === undefined) continue;
    marks.push(separator + markOf(name, value) + separator);
    spelled.push(spell(name, value));
  }
  if (filter.folder) {
    const folder = filter.folder.replace(/[/\\]$/, '');
    marks.push(separator + markOf('folder', folder) + separator);
    spelled.push(`\n${fold(folder)}/`);
  }
  return { words, marks, all: [...words, ...marks, ...spelled] };
}
