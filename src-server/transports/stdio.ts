// The SDK's own stdio transport closes for good at one oversized message. This one answers, and goes on.
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/server';
import { serveStdio as serve } from '@modelcontextprotocol/server/stdio';
import { limits } from '../contract/limits.ts';
import type { Connection } from '../server/connection.ts';
import { DirectCalls, type Message } from './direct-calls.ts';
import { hasTooManyValues, parseMessage, tooLargeWords } from './parse-message.ts';

/** Requests that were piped in just before the end of input still get their answers. */
const lastAnswersMs = 2000;
const edgeBytes = 256;

/** The id of a request that is too large to parse. Clients put it before or after the parameters. */
function idAtAnEnd(line: Buffer): unknown {
  const first = /^\s*\{(?:\s*"(?:jsonrpc|method)":\s*"[^"]*",)*\s*"id":\s*(\d+|"[\w-]*")/;
  const last = /"id":\s*(\d+|"[\w-]*")(?:,\s*"jsonrpc":\s*"2.0")?\s*\}\s*$/;
  const id = (
    first.exec(line.toString('utf8', 0, edgeBytes)) ?? last.exec(line.subarray(-edgeBytes).toString())
  )?.[1];
  return id?.startsWith('"') ? id.slice(1, -1) : id && Number(id);
}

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
    const line = first && this.#chunks.length === 1 ? first : Buffer.concat(this.#chunks);
    const tooLarge = this.#bytes > limits.messageBytes || hasTooManyValues(line);
    this.#chunks = [];
    this.#bytes = 0;
    if (tooLarge) return this.#refuse(idAtAnEnd(line), -32600, tooLargeWords);
    let message;
    try {
      message = parseMessage(line) as Message | null;
    } catch {
      if (line.toString().trim() !== '') this.#refuse(null, -32700, 'That line is not JSON in UTF-8.');
      return;
    }
    if (message?.jsonrpc !== '2.0')
      return this.#refuse(message?.id, -32600, 'That is not a JSON-RPC 2.0 message.');
    if (message.method === 'notifications/cancelled') this.#settle(message.params?.requestId);
    else if (message.method && 'id' in message) this.#unanswered.add(message.id);
    if (!this.#direct.take(message)) this.onmessage?.(message as JSONRPCMessage);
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
