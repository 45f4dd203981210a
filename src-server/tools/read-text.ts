// The one way that a file becomes text in an answer.
import { GatefoldError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import { documentKind } from '../documents/kinds.ts';
import { type OpenFile, versionOf } from '../sandbox/open-file.ts';
import { quote } from '../sandbox/path-rules.ts';
import type { Source } from '../text/lines.ts';
import { type Page, type PageRequest, readPage } from '../text/page.ts';
import { readableSize } from '../text/sizes.ts';
import { type Call, cutNote } from './define-tool.ts';

export interface TextRequest {
  path: string;
  head?: number | undefined;
  tail?: number | undefined;
  offset?: number | undefined;
  limit?: number | undefined;
  start_byte?: number | undefined;
  max_size?: number | undefined;
  encoding?: string | undefined;
}

export function roomFor(call: Call, asked?: number): number {
  return Math.min(
    asked ?? call.readLimit ?? limits.answerBytes,
    call.readLimit ?? Infinity,
    limits.encodedAnswerBytes,
  );
}

/** The file itself, or a document's text. */
export async function sourceOf(file: OpenFile, call: Call): Promise<Source> {
  if (!documentKind(file.name)) return file;
  const { documentText } = await import('../documents/document-text.ts');
  const { bytes } = await documentText(file, call.signal);
  return {
    size: bytes.length,
    stamp: `${file.stamp} ${bytes.length}`,
    read: async (position, length) => bytes.subarray(position, position + length),
  };
}

/** Reads a page, and notes how much of the file the connection has now seen. */
export async function readNoted(
  call: Call,
  real: string,
  file: OpenFile,
  source: Source,
  asked: string,
  request: PageRequest,
): Promise<Page> {
  const encoding = source === file ? request.encoding : undefined;
  const page = await readPage(source, quote(asked), { ...request, encoding }, call.pace);
  call.reads.note(real, versionOf(file.stats), source.size, page.from, page.to);
  return page;
}

export function pageRequest(call: Call, args: TextRequest): PageRequest {
  const given = (['head', 'tail', 'offset', 'start_byte'] as const).filter((name) => args[name]);
  const clash =
    given.length > 1 ? given : args.limit && (args.head || args.tail) ? [...given, 'limit'] : undefined;
  if (clash)
    throw new GatefoldError(
      'INVALID_ARGUMENT',
      `Cannot specify both ${clash[0]} and ${clash[1]} parameters simultaneously. Use one.`,
    );
  return {
    line: args.offset || undefined,
    startByte: args.start_byte || undefined,
    limit: args.head || args.limit,
    tail: args.tail || undefined,
    bytes: roomFor(call, args.max_size),
    encoding: args.encoding,
  };
}

/** A page as an answer: if it was cut, it ends with the arguments for the rest. */
export function pageAnswer({ text, from, to, rest, skipped }: Page, size: number, args: TextRequest): string {
  if (!rest && !skipped) return args.head ? text.replace(/\r?\n$|\r$/, '') : text;
  const { path, max_size, encoding } = args;
  const note = (shown: string, more: object) =>
    cutNote(shown, 'read_text_file', { path, ...more, max_size, encoding });
  const notes = [];
  if (skipped)
    notes.push(note('the earlier of the asked lines do not fit', { start_byte: skipped.fromByte }));
  if (rest) {
    const limit = args.head || args.limit;
    const place = rest.line === undefined ? { start_byte: to } : { offset: rest.line };
    const shown = `bytes ${from} to ${to} of ${size} (${readableSize(size)}) are shown${rest.insideLine ? ', and they end inside a line' : ''}`;
    notes.push(note(shown, { ...place, limit: limit && limit - rest.lines }));
  }
  return `${text}\n${notes.join('\n')}`;
}
