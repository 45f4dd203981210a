// Reads a nominated file through the sandbox, as the UTF-8 that the matcher takes.
import { documentText } from '../documents/document-text.ts';
import { documentKind } from '../documents/kinds.ts';
import { inParent } from '../sandbox/folder-handle.ts';
import { isOnlineOnly, OpenFile } from '../sandbox/open-file.ts';
import { markedCodec } from '../text/codec.ts';
import type { Omissions } from './omissions.ts';

/** The matcher holds a line whole. */
const longestLineBytes = 64 * 1024 * 1024;
/** As in ripgrep, a NUL this early makes a file binary. */
const openingBytes = 64 * 1024;

export interface Candidate {
  real: string;
  spelled: string;
  /** Whether the caller named this very file. Then it is fetched if need be, and any failure is an error. */
  named: boolean;
  /** For a document, once read: the line on which each page, sheet or slide starts. */
  parts?: { line: number; label: string }[];
}

export interface Reading {
  omissions: Omissions;
  platform: NodeJS.Platform;
  /** Fires when it is time to stop reading. */
  signal: AbortSignal;
}

/** Turns each chunk of a file into UTF-8 whose lines end in LF. `first` is its first chunk. */
function converterFor(first: Buffer): (chunk: Buffer) => Buffer {
  const { name, mark } = markedCodec(first);
  const decoder = name === 'utf-8' ? undefined : new TextDecoder(name);
  let endsInReturn: boolean | undefined;
  return (chunk) => {
    const body = endsInReturn === undefined ? chunk.subarray(mark.length) : chunk;
    const text = decoder ? Buffer.from(decoder.decode(body, { stream: true })) : body;
    // As in reading, CR alone ends lines only where there is no LF.
    endsInReturn ??= !text.includes(10) && text.includes(13);
    for (let at = endsInReturn ? text.indexOf(13) : -1; at >= 0; at = text.indexOf(13, at)) text[at] = 10;
    return text;
  };
}

async function* plainText(
  file: OpenFile,
  omit: (reason: string) => void,
  named: boolean,
): AsyncGenerator<Buffer> {
  let convert;
  let sent = 0;
  let lineBytes = 0;
  for await (const chunk of file.chunks()) {
    convert ??= converterFor(chunk);
    const text = convert(chunk);
    const nul = text.indexOf(0);
    if (nul >= 0 && sent + nul < openingBytes) return named ? omit('as it is binary') : undefined;
    yield nul >= 0 ? text.subarray(0, nul) : text;
    if (nul >= 0) return omit('from where the file turns binary');
    sent += text.length;
    const lineEnd = text.lastIndexOf(10);
    lineBytes = lineEnd < 0 ? lineBytes + text.length : text.length - lineEnd;
    if (lineBytes > longestLineBytes) return omit('from 64 MB into one line');
  }
}

function partsOf(text: Buffer): Candidate['parts'] {
  const parts = [];
  for (let start = 0, line = 1; start < text.length; line++) {
    const end = text.indexOf(10, start) + 1 || text.length;
    const label = text[start] === 0x2d && /^--- (.{1,80}) ---\n/.exec(text.toString('utf8', start, end))?.[1];
    if (label) parts.push({ line, label: label.replace(/ of \d+/, '') });
    start = end;
  }
  return parts;
}

export async function* searchableText(
  candidate: Candidate,
  { omissions, platform, signal }: Reading,
): AsyncGenerator<Buffer> {
  const { real, spelled, named } = candidate;
  const omit = (reason: string) => omissions.add(reason, spelled);
  let file: OpenFile | undefined;
  try {
    const stats =
      named || platform === 'linux' ? undefined : inParent(real, (folder, name) => folder.stat(name));
    if (stats?.isFile() && isOnlineOnly(stats, platform))
      return omit('as the file is online-only (giving it as path fetches it)');
    file = await OpenFile.at(real);
    if (!documentKind(file.name)) return yield* plainText(file, omit, named);
    const { bytes, partial } = await documentText(file, signal);
    if (partial) omit('to the end, as reading stopped at a limit or at damage');
    candidate.parts = partsOf(bytes);
    yield bytes;
  } catch (error) {
    if (named) throw error;
    omissions.addFailure(error, real, spelled);
  } finally {
    file?.close();
  }
}
