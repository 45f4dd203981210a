import { readFileSync, renameSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { privateFolder } from '../home/home.ts';
import { appendDurably, unlessMissing } from './own-files.ts';
import { type ChangeRecord, recordFromLine } from './record.ts';

export type Fate = 'stands' | 'falls';

export interface Unfinished {
  record: ChangeRecord;
  /** Where its line goes in the journal. */
  offset: number;
  /** The phases before this one are done, and those after it have not begun. */
  phase: number;
  fate: Fate | undefined;
  logged: boolean;
}

/** What a commit is about to do, flushed before it touches anything: the offset, the record, then a mark a line. */
export class Intent {
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
  }

  begin(offset: number, line: string): void {
    appendDurably(this.#path, `${offset}\n${line}`);
  }

  mark(mark: number | Fate | 'logged'): void {
    appendDurably(this.#path, `${mark}\n`);
  }

  /** Undefined if there is none, or if it was torn before anything could begin. */
  read(): Unfinished | undefined {
    const text = unlessMissing(() => readFileSync(this.#path, 'utf8'), '');
    const whole = text.slice(0, text.lastIndexOf('\n') + 1);
    const [offset, line, ...marks] = whole.split('\n').slice(0, -1);
    const record = line === undefined ? undefined : recordFromLine(line);
    if (text !== '' && (!record || whole !== text))
      truncateSync(this.#path, record ? Buffer.byteLength(whole) : 0);
    if (!record) return undefined;
    const fate = marks.find((mark) => mark === 'stands' || mark === 'falls');
    return {
      record,
      offset: Number(offset),
      phase: Number(marks.findLast((mark) => /^\d+$/.test(mark)) ?? 0),
      fate,
      logged: marks.includes('logged'),
    };
  }

  clear(): void {
    truncateSync(this.#path);
  }

  /** Makes room for other commits while this one cannot be settled. */
  shelve(folder: string, changeId: string): void {
    renameSync(this.#path, join(privateFolder(folder), changeId));
  }
}
