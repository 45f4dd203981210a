import { GatefoldError } from '../contract/errors.ts';
import type { Pace } from '../sandbox/pace.ts';
import type { Codec } from './codec.ts';

export interface Source {
  size: number;
  /** Unique to this content. */
  stamp: string;
  read(position: number, length: number, reuse?: Buffer): Promise<Buffer>;
}

/** Every page of a file judges its line ends by this same start. */
export const sampleBytes = 8192;
const chunkBytes = 256 * 1024;

/** Where the latest pages ended, so that paging through a large file does not count its lines anew each time. */
const bookmarks = new Map<string, { line: number; byte: number }>();

/** Finds lines in a source's bytes, without decoding them. */
export class Lines {
  readonly #source: Source;
  readonly #top: number;
  readonly #end: Buffer;
  readonly #key: string;
  readonly #pace: Pace | undefined;

  constructor(source: Source, codec: Codec, start: Buffer, pace?: Pace) {
    this.#source = source;
    this.#top = codec.mark.length;
    this.#pace = pace;
    this.#end = codec.encode('\n');
    // Old Mac programs, and Excel's CSV for them, end lines with CR alone.
    const carriage = codec.encode('\r');
    const sample = start.subarray(0, sampleBytes);
    if (this.#next(sample, 0) < 0 && sample.subarray(0, -carriage.length).includes(carriage))
      this.#end = carriage;
    this.#key = `${source.stamp} ${this.#end.toString('hex')}`;
  }

  /** Up to `most` whole lines from the start of `bytes`. */
  take(bytes: Buffer, most: number): { count: number; end: number } {
    let count = 0;
    let end = 0;
    for (let at = this.#next(bytes, 0); at >= 0 && count < most; at = this.#next(bytes, end)) {
      end = at + this.#end.length;
      count++;
    }
    return { count, end };
  }

  remember(line: number, byte: number): void {
    bookmarks.delete(this.#key);
    bookmarks.set(this.#key, { line, byte });
    if (bookmarks.size > 64) bookmarks.delete(bookmarks.keys().next().value ?? '');
  }

  async startOf(wanted: number, subject: string): Promise<number> {
    const bookmark = bookmarks.get(this.#key);
    let { line, byte } = bookmark && bookmark.line <= wanted ? bookmark : { line: 1, byte: this.#top };
    const buffer = line < wanted ? Buffer.allocUnsafe(chunkBytes) : undefined;
    for (let position = byte; line < wanted && position < this.#source.size; position += chunkBytes) {
      if (this.#pace?.over) this.remember(line, byte);
      await this.#pace?.go();
      const { count, end } = this.take(await this.#source.read(position, chunkBytes, buffer), wanted - line);
      line += count;
      if (count > 0) byte = position + end;
    }
    if (wanted <= 1 || (line === wanted && byte < this.#source.size)) return byte;
    const total = byte < this.#source.size ? line : line - 1;
    throw new GatefoldError(
      'INVALID_ARGUMENT',
      `${subject} has only ${total} lines, so there is no line ${wanted}.`,
    );
  }

  async startOfLast(count: number): Promise<number> {
    const unit = this.#end.length;
    let remaining = count;
    const buffer = Buffer.allocUnsafe(chunkBytes / 4);
    // The file's last line end closes a line; it does not open another.
    for (let to = this.#aligned(this.#source.size) - unit; to > this.#top; to -= buffer.length) {
      await this.#pace?.go();
      const from = Math.max(this.#top, to - buffer.length);
      const bytes = await this.#source.read(from, to - from, buffer);
      for (let at = this.#previous(bytes, bytes.length); at >= 0; at = this.#previous(bytes, at)) {
        if (--remaining === 0) return from + at + unit;
      }
    }
    return this.#top;
  }

  /** The start of the earliest line from which the rest of the file fits in `room`, or else of the last line. */
  async firstFitting(room: number): Promise<number> {
    const from = Math.max(this.#top, this.#aligned(this.#source.size - room) - this.#end.length);
    const { count, end } = this.take(await this.#source.read(from, room), 1);
    return count > 0 && from + end < this.#source.size ? from + end : this.startOfLast(1);
  }

  #aligned(position: number): number {
    return position - (position % this.#end.length);
  }

  #next(bytes: Buffer, from: number): number {
    if (this.#end.length === 1) return bytes.indexOf(this.#end[0] ?? 0, from);
    let at = bytes.indexOf(this.#end, from);
    while (at % 2 === 1) at = bytes.indexOf(this.#end, at + 1);
    return at;
  }

  #previous(bytes: Buffer, before: number): number {
    if (before === 0) return -1;
    if (this.#end.length === 1) return bytes.lastIndexOf(this.#end[0] ?? 0, before - 1);
    let at = bytes.lastIndexOf(this.#end, before - 1);
    while (at % 2 === 1) at = bytes.lastIndexOf(this.#end, at - 1);
    return at;
  }
}
