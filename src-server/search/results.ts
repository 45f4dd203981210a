import { limits } from '../contract/limits.ts';
import type { FoundLine } from './found-lines.ts';
import type { Candidate } from './searchable-text.ts';

export interface Page {
  offset: number;
  maxResults: number;
  context: number;
}

/** Leaves room for the notes that end an answer. */
const roomBytes = limits.answerBytes - 5000;

/** One answer's worth of matches, from the lines found in all files laid end to end. */
export class Results {
  readonly lines: string[] = [];
  /** The files that have a match in `lines`. */
  readonly files = new Set<Candidate>();
  shown = 0;
  /** Whether there is a match after those shown. */
  more = false;
  readonly #page: Page;
  /** Files sent to the matcher, each with the number of lines sent before it. */
  readonly #sent: { file: Candidate; after: number }[] = [];
  #current = -1;
  #passed = 0;
  #bytes = 0;
  #before: FoundLine[] = [];
  #lastMatch = -Infinity;

  constructor(page: Page) {
    this.#page = page;
  }

  begin(file: Candidate, after: number): void {
    this.#sent.push({ file, after });
  }

  add(line: FoundLine): void {
    if (this.more) return;
    // Context does not reach into the next file.
    while (line.number > (this.#sent[this.#current + 1]?.after ?? Infinity)) {
      this.#current++;
      this.#before = [];
      this.#lastMatch = -Infinity;
    }
    const { context, offset, maxResults } = this.#page;
    if (!line.isMatch) {
      if (line.number <= this.#lastMatch + context) this.#show(line);
      else this.#before.push(line);
      return;
    }
    const before = this.#before.filter(({ number }) => number >= line.number - context);
    this.#before = [];
    if (this.#passed++ < offset) return;
    const size = (context * 2 + 1) * (600 + Buffer.byteLength(this.#sent[this.#current]?.file.spelled ?? ''));
    this.more = this.shown === maxResults || (this.shown > 0 && this.#bytes + size > roomBytes);
    if (this.more) return;
    const adjoins = (before[0] ?? line).number <= this.#lastMatch + context + 1;
    if (context > 0 && this.shown > 0 && !adjoins) this.lines.push('--');
    for (const each of [...before, line]) this.#show(each);
    this.#lastMatch = line.number;
    this.shown++;
  }

  #show({ number, isMatch, text }: FoundLine): void {
    const sent = this.#sent[this.#current];
    if (!sent) return;
    const { spelled, parts } = sent.file;
    const line = number - sent.after;
    const part = isMatch ? parts?.findLast((each) => each.line <= line) : undefined;
    const path = /\p{Cc}/u.test(spelled) ? JSON.stringify(spelled) : spelled;
    const mark = isMatch ? ':' : '-';
    const shown = `${path}${mark}${line}${mark} ${part ? `(${part.label}) ` : ''}${text}`;
    this.files.add(sent.file);
    this.lines.push(shown);
    this.#bytes += Buffer.byteLength(shown) + 4;
  }
}
