import { GatefoldError } from '../contract/errors.ts';
import { documentLimits, megabyte } from './jobs.ts';

/** A file that the sandbox has opened. */
export interface DocumentSource {
  name: string;
  size: number;
  /** Unique to the file and its version. */
  stamp: string;
  readAll(): Promise<Buffer>;
}

export function checkSize({ name, size }: DocumentSource): void {
  if (size === 0) throw new GatefoldError('UNREADABLE_DOCUMENT', `${name} is empty (0 bytes).`);
  if (size <= documentLimits.fileBytes) return;
  throw new GatefoldError(
    'LIMIT',
    `${name} is too large: ${Math.ceil(size / megabyte)} MB, and the limit for documents and images is ${documentLimits.fileBytes / megabyte} MB. Ask the user for a smaller copy.`,
  );
}
