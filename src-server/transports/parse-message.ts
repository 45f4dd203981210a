import { limits } from '../contract/limits.ts';

// Bytes that are not UTF-8 would otherwise reach a file as replacement characters.
const decoder = new TextDecoder('utf-8', { fatal: true });

export const tooLargeWords =
  'A message may hold at most 64 MB and 1,000,000 values, with 8 MB of content. Send less at a time. [LIMIT]';

/** Parsed, each tiny value takes some fifty times its bytes, so a message within the size limit could fill memory. */
export function hasTooManyValues(bytes: Buffer): boolean {
  if (bytes.length <= limits.messageValues) return false;
  const [quote, backslash, comma, bracket, brace] = Buffer.from('"\\,[{');
  let values = 0;
  let inString = false;
  for (let at = 0; at < bytes.length && values <= limits.messageValues; at++) {
    const byte = bytes[at];
    if (byte === backslash) at++;
    else if (byte === quote) inString = !inString;
    else if (!inString && (byte === comma || byte === bracket || byte === brace)) values++;
  }
  return values > limits.messageValues;
}

/** Throws unless it is JSON in UTF-8. */
export const parseMessage = (bytes: Buffer): unknown => JSON.parse(decoder.decode(bytes));
