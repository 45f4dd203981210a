import type { ErrorCode } from '../contract/errors.ts';
import type { ReadableKind } from './kinds.ts';

export const megabyte = 1024 * 1024;

export const documentLimits = {
  fileBytes: 200 * megabyte,
  unpackedBytes: 500 * megabyte,
  textBytes: 32 * megabyte,
  memoryBytes: 1536 * megabyte,
  pixels: 80_000_000,
} as const;

export const readerMissing =
  'was not read: a part of Gatefold is missing, as after an update. Ask the user to restart this client.';

export interface ImageJob {
  kind: 'image';
  bytes: Uint8Array;
  format: string;
  /** EXIF's number for how the camera was held. */
  orientation: number;
  maxBytes: number;
}

export type Job = { kind: ReadableKind; bytes: Uint8Array } | ImageJob;

/** A job's result comes in pieces, so that a parser that is stopped leaves what it had. */
export type Report =
  | { type: 'piece'; bytes: Uint8Array }
  | { type: 'done' }
  /** The message goes on from the file's name. */
  | { type: 'failed'; code: ErrorCode; message: string };
