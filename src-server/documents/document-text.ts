import { GatefoldError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import { checkSize, type DocumentSource } from './document-source.ts';
import { documentLimits, megabyte } from './jobs.ts';
import { documentKind, type ReadableKind } from './kinds.ts';
import { parse, type Outcome } from './parser-pool.ts';
import { recall, remember } from './text-cache.ts';
import { withTimeLimit } from './time-limit.ts';

/** Long enough to page through what was read. After that, a less busy machine may get further. */
const unfinishedForMs = 5 * 60_000;

function whyStopped(stop: NonNullable<Outcome['stop']>): string {
  if (stop === 'full') return `its text passes the limit of ${documentLimits.textBytes / megabyte} MB.`;
  return stop === 'interrupted' ? `reading stops after ${limits.longWorkMs / 1000} s.` : stop.message;
}

async function extract(file: DocumentSource, kind: ReadableKind, key: string, signal: AbortSignal) {
  let started = Infinity;
  const load = async () => {
    started = Date.now();
    return { kind, bytes: await file.readAll() };
  };
  const { bytes, stop } = await withTimeLimit(limits.longWorkMs, signal, (limited) =>
    parse(file.name, load, limited),
  );
  const note = stop && `\n[Partial: the document goes on, but ${whyStopped(stop)}]\n`;
  const extraction = {
    bytes: note ? Buffer.concat([bytes, Buffer.from(note)]) : bytes,
    partial: stop !== undefined,
    failure: stop instanceof GatefoldError && bytes.length === 0 ? stop : undefined,
  };
  // A read that was cancelled, or spent its time waiting, says nothing about the document.
  if (stop !== 'interrupted' || Date.now() - started > limits.longWorkMs * 0.9) {
    await remember(key, extraction, stop ? unfinishedForMs : Infinity);
  }
  return extraction;
}

/** The text of a PDF or Office file, in UTF-8. A partial text ends with a line that says why. */
export async function documentText(
  file: DocumentSource,
  signal: AbortSignal,
): Promise<{ bytes: Buffer; partial: boolean }> {
  const kind = documentKind(file.name);
  if (kind === undefined || kind === 'unsupported') {
    throw new GatefoldError(
      'UNREADABLE_DOCUMENT',
      `${file.name} is in an old or other office format that Gatefold does not read. Ask the user to save it as .docx, .xlsx, .pptx or PDF.`,
    );
  }
  checkSize(file);
  const key = `${file.stamp}/${file.name}`;
  const { bytes, partial, failure } = (await recall(key)) ?? (await extract(file, kind, key, signal));
  if (failure) throw failure;
  return { bytes, partial };
}
