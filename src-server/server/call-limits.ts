import { GatefoldError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import type { Answer } from '../tools/define-tool.ts';

function contentBytes(value: unknown, name: string, depth: number): number {
  if (typeof value === 'string')
    return /path|source|destination|nombre|tool/.test(name) ? 0 : Buffer.byteLength(value);
  let bytes = 0;
  if (typeof value === 'object' && value !== null && depth < 6) {
    for (const [key, inner] of Object.entries(value)) bytes += contentBytes(inner, key, depth + 1);
  }
  return bytes;
}

export function assertContentFits(args: unknown): void {
  if (contentBytes(args, '', 0) <= limits.contentBytes) return;
  throw new GatefoldError(
    'LIMIT',
    'One call can carry 8 MB of content. Write the first part, then add the rest with append_file.',
  );
}

/** Tools cut their own answers. This holds the last limit whatever they do, and returns the size for the log. */
export function assertAnswerFits(answer: Answer): number {
  const bytes = typeof answer === 'string' ? Buffer.byteLength(answer) : Infinity;
  if (bytes * 6 <= limits.encodedAnswerBytes) return bytes;
  const encoded = Buffer.byteLength(JSON.stringify(answer));
  if (encoded <= limits.encodedAnswerBytes) return Math.min(bytes, encoded);
  throw new GatefoldError('LIMIT', 'The answer would be over 900 KB. Ask for less at a time.');
}

/** Calls past the limit wait their turn. */
export class Turns {
  #running = 0;
  readonly #waiting: (() => void)[] = [];

  async take<T>(work: () => Promise<T>): Promise<T> {
    if (this.#running < limits.concurrentCalls) this.#running++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#running--;
    }
  }
}
