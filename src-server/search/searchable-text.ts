// Reads a nominated file through the sandbox, as the UTF-8 that the matcher takes.
import { asGatefoldError, GatefoldError } from '../contract/errors.ts';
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
  signal: AbortSignal;
}

async function* plainText(
  file: OpenFile,
  omit: (reason: string) => void,
  named: boolean,
): AsyncGenerator<Buffer> {
  let convert: ((chunk: Buffer) => Buffer) | undefined;
  let sent = 0;
  let lineBytes = 0;
  for await (const chunk of file.chunks()) {
    const { name, mark } = markedCodec(convert ? Buffer.alloc(0) : chunk);
    if (!convert) {
      const decoder = name === 'utf-8' ? undefined : new TextDecoder(name);
      convert = (bytes) => (decoder ? Buffer.from(decoder.decode(bytes, { stream: true })) : bytes);
    }
    const text = convert(chunk.subarray(mark.length));
    const nul = text.indexOf(0);
    if (nul >= 0 && sent + nul < openingBytes) return named ? omit('as it is binary') : undefined;
    yield nul >= 0 ? text.subarray(0, nul) : text;
    if (nul >= 0) return omit('from where they turn binary');
    sent += text.length;
    const lineEnd = text.lastIndexOf(10);
    lineBytes = lineEnd < 0 ? lineBytes + text.length : text.length - lineEnd;
    if (lineBytes > longestLineBytes) return omit('from 64 MB into one line');
  }
}

function partsOf(text: string): Candidate['parts'] {
  const parts = [];
  for (let start = 0, line = 1; start < text.length; line++) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    const label = text.startsWith('--- ', start) && /^--- (.+) ---$/m.exec(text.slice(start, end))?.[1];
    // Copied, since a slice would keep the whole text in memory.
    if (label) parts.push({ line, label: Buffer.from(label.replace(/ of \d+/, '').slice(0, 80)).toString() });
    start = end;
  }
  return parts;
}

/** A name that ripgrep saw elsewhere, or that has gone since, must leave no trace in the answer. */
const unseen = new Set(['NOT_FOUND', 'NOT_A_FOLDER', 'NOT_A_FILE', 'CONFLICT']);

function reasonFor(error: GatefoldError, name: string): string {
  if (error.code === 'PERMISSION') return 'as the system denies permission';
  // The first sentence names the cause.
  const cause = error.message.replace(name, 'the file').split('. ')[0] ?? '';
  return `as ${cause
    .replace(/ on pages? 1.*?:/, ':')
    .replace(/^The/, 'the')
    .replace(/\.$/, '')}`;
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
      return omit('as they are online-only (give one as path to fetch it)');
    file = await OpenFile.at(real);
    if (!documentKind(file.name)) return yield* plainText(file, omit, named);
    const { text, partial } = await documentText(file, signal);
    if (partial) omit('to their end, as reading stopped at a limit or at damage');
    candidate.parts = partsOf(text);
    yield Buffer.from(text);
  } catch (error) {
    if (named) throw error;
    const failure = asGatefoldError(error);
    if (!unseen.has(failure.code))
      omit(reasonFor(failure, error instanceof GatefoldError && file ? file.name : 'The file'));
  } finally {
    file?.close();
  }
}
