// Every applied change, a line each, in one file a day. A change stands once its line is here.
import { statSync, truncateSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { systemCode } from '../contract/errors.ts';
import { Pace } from '../sandbox/pace.ts';
import { appendDurably, namesOrNone, readFrom, unlessMissing } from './own-files.ts';
import { type ChangeRecord, recordFromLine } from './record.ts';

export const dayOf = (time: string): string => time.slice(0, 10);

export class Journal {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  fileOf(day: string): string {
    return join(this.#folder, `${day}.jsonl`);
  }

  /** Oldest first. */
  days(): string[] {
    return namesOrNone(this.#folder)
      .filter((name) => /^\d{4}-\d\d-\d\d\.jsonl$/.test(name))
      .map(dayOf)
      .sort();
  }

  sizeOf(day: string): number {
    return statSync(this.fileOf(day), { throwIfNoEntry: false })?.size ?? 0;
  }

  append(day: string, line: string): void {
    appendDurably(this.fileOf(day), line);
  }

  /** Whether the line that a dead process was to add at `offset` got there. */
  hasLineAt(day: string, offset: number): boolean {
    const rest = unlessMissing(() => readFrom(this.fileOf(day), offset).toString(), '');
    // A power cut can leave a line's end without its middle.
    return rest.includes('\n') && recordFromLine(rest.slice(0, rest.indexOf('\n'))) !== undefined;
  }

  /** Removes whatever a change that fell has added. */
  cut(day: string, offset: number): void {
    if (this.sizeOf(day) > offset) truncateSync(this.fileOf(day), offset);
  }

  /** The changes of these days whose lines pass `mayMatter`, newest first. */
  async *newestFirst(
    mayMatter: (line: string) => boolean = () => true,
    days = this.days(),
  ): AsyncGenerator<ChangeRecord> {
    const pace = new Pace();
    for (const day of days.toReversed()) {
      const bytes = await readFile(this.fileOf(day)).catch((error: unknown) => {
        if (systemCode(error) === 'ENOENT') return Buffer.alloc(0);
        throw error;
      });
      for (let end = bytes.lastIndexOf(10); end > 0;) {
        if (pace.due) await pace.rest();
        const start = bytes.lastIndexOf(10, end - 1);
        const line = bytes.toString('utf8', start + 1, end);
        const record = mayMatter(line) ? recordFromLine(line) : undefined;
        if (record) yield record;
        end = start;
      }
    }
  }
}
