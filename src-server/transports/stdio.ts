// The SDK's own stdio transport closes for good at one oversized message. This one answers, and goes on.
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/server';
import { serveStdio as serve } from '@modelcontextprotocol/server/stdio';
import { limits } from '../contract/limits.ts';
import type { Connection } from '../server/connection.ts';
import { DirectCalls } from './direct-calls.ts';

/** Requests that were piped in just before the end of input still get their answers. */
const lastAnswersMs = 2000;
const edgeBytes = 256;

class LineTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  #chunks: Buffer[] = [];
  #bytes = 0;
  readonly #unanswered = new Set<unknown>();
  #onAnswered: (() => void) | undefined;
  readonly #direct: DirectCalls;

  constructor(connection: Connection) {
    this.#direct = new DirectCalls(connection, (message) => void this.send(message));
  }

  async start(): Promise<void> {
    process.stdin.on('data', (chunk: Buffer) => {
      let from = 0;
      for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10, from)) {
        this.#collect(chunk.subarray(from, end));
        this.endLine();
        from = end + 1;
      }
      if (from < chunk.length) this.#collect(chunk.subarray(from));
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    process.stdout.write(`${JSON.stringify(message)}\n`);
    // A client that asks without reading must not fill our memory with answers.
    if (process.stdout.writableLength > limits.contentBytes && !process.stdin.isPaused()) {
      process.stdin.pause();
      process.stdout.once('drain', () => process.stdin.resume());
    }
    if ('id' in message) this.#settle(message.id);
  }

  async close(): Promise<void> {
    this.onclose?.();
  }

  answered(): Promise<void> {
    return new Promise((resolve) => {
      this.#onAnswered = resolve;
      this.#settle(undefined);
      setTimeout(resolve, lastAnswersMs);
    });
  }

  endLine(): void {
    const [first] = this.#chunks;
    const text = (first && this.#chunks.length === 1 ? first : Buffer.concat(this.#chunks)).toString().trim();
    const tooLong = this.#bytes > limits.messageBytes;
    this.#chunks = [];
    this.#bytes = 0;
    if (tooLong) {
      const id =
        /^\{(?:\s*"(?:jsonrpc|method)":\s*"[^"]*",)*\s*"id":\s*([1-9]\d*|0|"[\w-]*")|"id":\s*([1-9]\d*|0|"[\w-]*")(?:,\s*"jsonrpc":\s*"2.0")?\s*\}$/.exec(
          text,
        );
      return this.#refuse(
        JSON.parse(id?.[1] ?? id?.[2] ?? 'null'),
        -32600,
        'A message can be 64 MB at most, with 8 MB of content. Send less at a time. [LIMIT]',
      );
    }
    if (text === '') return;
    let message;
    try {
      message = JSON.parse(text);
    } catch {
      return this.#refuse(null, -32700, 'That line is not JSON.');
    }
    if (message?.jsonrpc !== '2.0')
      return this.#refuse(message?.id, -32600, 'That is not a JSON-RPC 2.0 message.');
    if (message.method === 'notifications/cancelled') this.#settle(message.params?.requestId);
    else if (message.method && 'id' in message) this.#unanswered.add(message.id);
    if (!this.#direct.take(message)) this.onmessage?.(message);
  }

  /** Of an oversized line only the two ends are kept, since the id stands at one of them. */
  #collect(chunk: Buffer): void {
    const wasShort = this.#bytes <= limits.messageBytes;
    this.#bytes += chunk.length;
    if (this.#bytes <= limits.messageBytes) return void this.#chunks.push(chunk);
    const [start = chunk] = wasShort ? [Buffer.concat(this.#chunks, edgeBytes)] : this.#chunks;
    this.#chunks = [start, Buffer.concat([...this.#chunks.slice(-1), chunk]).subarray(-edgeBytes)];
  }

  #refuse(given: unknown, code: number, message: string): void {
    const id = typeof given === 'string' || typeof given === 'number' ? given : null;
    process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, error: { code, message } })}\n`);
  }

  #settle(id: unknown): void {
    this.#unanswered.delete(id);
    if (this.#unanswered.size === 0) this.#onAnswered?.();
  }
}

/** Serves until the client goes. */
export async function serveStdio(connection: Connection): Promise<void> {
  const transport = new LineTransport(connection);
  serve(() => connection.mcpServer(), { transport });
  await new Promise((resolve) => {
    process.stdin.on('end', resolve).on('error', resolve);
    process.stdout.on('error', resolve);
  });
  transport.endLine();
  await connection.stopAsking();
  await transport.answered();
}
