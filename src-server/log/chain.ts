// A record's hash covers the hash before it and the record's own text, so checking needs no canonical JSON.
import { hash as digest } from 'node:crypto';

const ending = (hash: string) => `,"hash":"${hash}"}`;

/** `fields` is a JSON object's text without its closing brace. The first record follows the empty string. */
export function chain(previous: string, fields: string): { line: string; hash: string } {
  const hash = digest('sha256', previous + fields);
  return { line: fields + ending(hash), hash };
}

export function follows(previous: string, line: string, hash: string): boolean {
  const end = ending(hash);
  return line.endsWith(end) && digest('sha256', previous + line.slice(0, -end.length)) === hash;
}
