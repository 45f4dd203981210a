import { promisify } from 'node:util';
import { deflateRaw, inflateRaw } from 'node:zlib';
import type { GatefoldError } from '../contract/errors.ts';
import { megabyte } from './jobs.ts';

/** Text is kept deflated, so that a search of a whole shelf of documents finds them all still here. */
const roomBytes = 32 * megabyte;
const bytesPerEntry = 500;

interface Extraction {
  bytes: Buffer;
  partial: boolean;
  failure?: GatefoldError;
}

/** The least recently used comes first. */
const entries = new Map<string, Extraction & { expires: number; size: number }>();
let usedBytes = 0;

function forget(key: string): void {
  const entry = entries.get(key);
  if (entry && entries.delete(key)) usedBytes -= entry.bytes.length + bytesPerEntry;
}

export async function recall(key: string): Promise<Extraction | undefined> {
  const entry = entries.get(key);
  if (!entry || entry.expires < Date.now()) return undefined;
  entries.delete(key);
  entries.set(key, entry);
  return { ...entry, bytes: await promisify(inflateRaw)(entry.bytes, { chunkSize: entry.size + 64 }) };
}

export async function remember(key: string, extraction: Extraction, forMs: number): Promise<void> {
  // Copied, since zlib's result is a view that keeps a larger buffer alive.
  const packed = new Uint8Array(await promisify(deflateRaw)(extraction.bytes, { level: 1 }));
  forget(key);
  entries.set(key, {
    ...extraction,
    bytes: Buffer.from(packed.buffer),
    size: extraction.bytes.length,
    expires: Date.now() + forMs,
  });
  usedBytes += packed.length + bytesPerEntry;
  for (const oldest of entries.keys()) {
    if (usedBytes <= roomBytes) break;
    forget(oldest);
  }
}
