// JSON messages on a socket, each after its length in four bytes.
import type { Socket } from 'node:net';
import type * as z from 'zod';
import { GatefoldError } from '../contract/errors.ts';

/** All that an end may send before it has proved itself, and more than any decision needs. */
const smallMessageBytes = 16 * 1024;
export const cardBytes = 128 * 1024 * 1024;

export class Wire {
  readonly #socket: Socket;
  readonly #chunks: AsyncIterator<Buffer>;
  #unread: Buffer = Buffer.alloc(0);

  constructor(socket: Socket) {
    this.#socket = socket;
    this.#chunks = socket[Symbol.asyncIterator]();
    // The reader meets every failure, as a rejection of `receive`.
    socket.on('error', () => {});
  }

  send(message: object): void {
    const body = Buffer.from(JSON.stringify(message));
    if (body.length > cardBytes) {
      throw new GatefoldError('LIMIT', 'This change is too large to review. Send it as smaller changes.');
    }
    const length = Buffer.alloc(4);
    length.writeUInt32BE(body.length);
    this.#socket.cork();
    this.#socket.write(length);
    this.#socket.write(body);
    this.#socket.uncork();
  }

  /** Rejects once the socket has closed, and on any message that is too long or of another shape. */
  async receive<T>(schema: z.ZodType<T>, mostBytes = smallMessageBytes): Promise<T> {
    const length = (await this.#take(4)).readUInt32BE();
    if (length > mostBytes) throw new Error('The message is too long.');
    return schema.parse(JSON.parse((await this.#take(length)).toString()));
  }

  close(): void {
    this.#socket.destroy();
  }

  async #take(length: number): Promise<Buffer> {
    const parts = [this.#unread];
    for (let held = this.#unread.length; held < length;) {
      const { done, value } = await this.#chunks.next();
      if (done) throw new Error('The link closed.');
      parts.push(value);
      held += value.length;
    }
    const all = parts.length === 1 ? this.#unread : Buffer.concat(parts);
    // A view of no bytes would still hold a whole card in memory.
    this.#unread = all.length === length ? Buffer.alloc(0) : all.subarray(length);
    return all.subarray(0, length);
  }
}
