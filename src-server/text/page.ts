// One answer's worth of a text of any size, in memory that does not grow with it.
import { GatefoldError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import type { Pace } from '../sandbox/pace.ts';
import { type Codec, codecFor, notText } from './codec.ts';
import { Lines, sampleBytes, type Source } from './lines.ts';

export interface PageRequest {
  /** The first line, from 1. */
  line?: number | undefined;
  startByte?: number | undefined;
  /** The most lines. */
  limit?: number | undefined;
  tail?: number | undefined;
  bytes: number;
  encoding?: string | undefined;
}

export interface Page {
  text: string;
  /** The bytes that it covers. A byte order mark counts as part of the first line. */
  from: number;
  to: number;
  /** Set when the size of an answer, not the request, ended the page. */
  rest?: { line: number | undefined; lines: number; insideLine: boolean };
  /** Set when a tail had to start later than asked. */
  skipped?: { fromByte: number };
}

/** A character has at most four bytes, so one of these cuts falls between two. */
function decodeUpToCut(codec: Codec, bytes: Buffer): [string, number] | undefined {
  for (let length = bytes.length; length > Math.max(0, bytes.length - 4); length--) {
    const text = codec.decode(bytes.subarray(0, length));
    if (text !== undefined) return [text, length];
  }
  return undefined;
}

export async function readPage(
  source: Source,
  subject: string,
  request: PageRequest,
  pace?: Pace,
): Promise<Page> {
  const room = Math.max(request.bytes, 4);
  const fromTop = request.tail === undefined && !request.startByte && (request.line ?? 1) <= 1;
  const start = await source.read(
    0,
    fromTop && request.limit === undefined ? Math.max(room + 3, sampleBytes) : sampleBytes,
  );
  const codec = await codecFor(start, request.encoding);
  const top = codec.mark.length;
  let page: Page | undefined;

  if (fromTop && request.limit === undefined && source.size - top <= room) {
    const text = codec.decode(start.subarray(top));
    if (text === undefined) throw await notText(subject, source.size, start, start, codec);
    page = { text, from: 0, to: source.size };
  } else {
    const lines = new Lines(source, codec, start, pace);
    let from = Math.max(top, request.startByte ?? 0);
    let skipped;
    if (request.tail !== undefined) {
      const wanted = await lines.startOfLast(request.tail);
      from = source.size - wanted > room ? await lines.firstFitting(room) : wanted;
      if (from > wanted) skipped = { fromByte: wanted };
    } else if (request.startByte === undefined) {
      from = await lines.startOf(request.line ?? 1, subject);
    }
    if (from > source.size)
      throw new GatefoldError('INVALID_ARGUMENT', `${subject} has only ${source.size} bytes.`);

    const window =
      fromTop && request.limit === undefined
        ? start.subarray(top, top + room)
        : await source.read(from, room);
    const all = from + window.length >= source.size;
    const whole =
      all && request.limit === undefined
        ? { count: 0, end: 0 }
        : lines.take(window, request.limit ?? Infinity);
    const satisfied = whole.count === request.limit;
    const insideLine = !satisfied && !all && whole.count === 0;
    const bytes = all && !satisfied ? window : window.subarray(0, insideLine ? window.length : whole.end);
    const [text, length] = insideLine
      ? (decodeUpToCut(codec, bytes) ?? [])
      : [codec.decode(bytes), bytes.length];
    if (text === undefined || length === undefined)
      throw await notText(subject, source.size, start, bytes, codec);

    page = { text, from: from === top ? 0 : from, to: from + length, ...(skipped && { skipped }) };
    const numbered = request.tail === undefined && request.startByte === undefined && !insideLine;
    const line = numbered ? Math.max(1, request.line ?? 1) + whole.count : undefined;
    if (line !== undefined && page.to < source.size) lines.remember(line, page.to);
    if (!satisfied && !all) page.rest = { line, lines: whole.count, insideLine };
  }

  // JSON can spell one character in six bytes.
  const ceiling = limits.encodedAnswerBytes - 20_000;
  const encoded = page.text.length * 6 > ceiling ? Buffer.byteLength(JSON.stringify(page.text)) : 0;
  if (encoded <= ceiling) return page;
  const smaller = Math.floor(((page.to - page.from) * ceiling * 0.95) / encoded);
  return readPage(source, subject, { ...request, bytes: smaller }, pace);
}
