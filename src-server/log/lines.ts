import { closeSync, openSync, readSync } from 'node:fs';
import { basename } from 'node:path';
import * as z from 'zod';
import { asGatefoldError, systemCode } from '../contract/errors.ts';
import { decisions, type LogRecord, outcomes } from '../contract/log.ts';

const chunkBytes = 64 * 1024;
const longestLineBytes = 128 * 1024 * 1024;
const newline = 0x0a;
const decoder = new TextDecoder();

const recordSchema = z.object({
  format: z.literal(1),
  time: z.string().regex(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/),
  client: z.string(),
  connection: z.string(),
  tool: z.string(),
  effect: z.enum(['read', 'change']),
  paths: z.array(z.string()),
  outcome: z.enum(outcomes),
  decision: z.enum(decisions).optional(),
  changeId: z.string().optional(),
  undoes: z.array(z.string()).optional(),
  code: z.string().optional(),
  message: z.string().optional(),
  bytes: z.number().optional(),
  hashes: z
    .array(z.object({ path: z.string(), before: z.string().nullable(), after: z.string().nullable() }))
    .optional(),
  hash: z.string(),
});

export interface LogLine {
  /** Undefined where the line is not a record. */
  record: LogRecord | undefined;
  text: string;
  /** Byte offsets of this line and of the next. */
  start: number;
  end: number;
  /** An unfinished last line. Its writer may still be at it, so read again from `start`. */
  torn: boolean;
}

/**
 * The lines of one log file from a byte offset. No handle is held between chunks, so any number of files
 * can be read side by side, and one that is pruned meanwhile simply ends.
 */
export function* readLogFile(path: string, offset = 0): Generator<LogLine> {
  let start = offset;
  let position = offset;
  let pieces: Buffer[] = [];
  for (let chunk; (chunk = readChunk(path, position)).length > 0; position += chunk.length) {
    let from = 0;
    for (let to; (to = chunk.indexOf(newline, from)) !== -1; from = to + 1) {
      const last = chunk.subarray(from, to);
      const line = parseLine(pieces.length > 0 ? Buffer.concat([...pieces, last]) : last);
      const end = position + to + 1;
      yield { record: line.record, text: line.text, start, end, torn: false };
      start = end;
      pieces = [];
    }
    if (position - start < longestLineBytes) pieces.push(chunk.subarray(from));
  }
  if (start === position) return;
  const line = parseLine(Buffer.concat(pieces));
  yield { ...line, start, end: position, torn: line.record === undefined };
}

function readChunk(path: string, position: number): Buffer {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    const chunk = Buffer.allocUnsafe(chunkBytes);
    return chunk.subarray(0, readSync(descriptor, chunk, 0, chunkBytes, position));
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return Buffer.alloc(0);
    throw asGatefoldError(error, `The log file ${basename(path)}`);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function parseLine(bytes: Buffer): Pick<LogLine, 'record' | 'text'> {
  const text = decoder.decode(bytes).trimEnd();
  try {
    const value: unknown = JSON.parse(text);
    // The value itself is kept, so that fields added by a later release survive an export.
    return { text, record: recordSchema.safeParse(value).success ? (value as LogRecord) : undefined };
  } catch {
    return { text, record: undefined };
  }
}
