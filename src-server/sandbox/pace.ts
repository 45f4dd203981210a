import { setImmediate } from 'node:timers/promises';
import { GatefoldError } from '../contract/errors.ts';

const turnMs = 5;

export const cancelled = (): GatefoldError =>
  new GatefoldError('CANCELLED', 'Cancelled. Nothing was changed.');

/** Lets long work use quick synchronous calls, and still give other calls their turn. */
export class Pace {
  readonly signal: AbortSignal | undefined;
  readonly #deadline: number;
  #turnEnds: number;

  constructor(signal?: AbortSignal, limitMs = Infinity) {
    const now = performance.now();
    this.signal = signal;
    this.#deadline = now + limitMs;
    this.#turnEnds = now + turnMs;
  }

  /** Whether it is time to `await rest()`. */
  get due(): boolean {
    return performance.now() > this.#turnEnds;
  }

  get remainingMs(): number {
    return this.#deadline - performance.now();
  }

  /** Cancelled, or out of time. */
  get over(): boolean {
    return this.signal?.aborted === true || this.remainingMs <= 0;
  }

  async rest(): Promise<void> {
    // Work that resumed in an I/O callback reaches the first one before any new message is read.
    await setImmediate();
    await setImmediate();
    this.#turnEnds = performance.now() + turnMs;
  }

  /** For work with no partial result: rests if it is due, and throws once it is over. */
  async go(): Promise<void> {
    if (this.due) await this.rest();
    if (this.signal?.aborted) throw cancelled();
    if (this.over)
      throw new GatefoldError('LIMIT', 'This took too long, and was stopped. Do it in smaller parts.');
  }
}
