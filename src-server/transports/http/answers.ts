import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { httpLimits } from './limits.ts';

interface RefusalDetails {
  /** A JSON-RPC error code. */
  code?: number;
  data?: unknown;
  id?: string | number;
  headers?: OutgoingHttpHeaders;
}

/** A request that is turned away before it reaches a tool. */
export class Refusal extends Error {
  readonly #status: number;
  readonly #details: RefusalDetails;

  constructor(status: number, message: string, details: RefusalDetails = {}) {
    super(message);
    this.#status = status;
    this.#details = details;
  }

  send(response: ServerResponse): void {
    const { code = -32_000, data, id = null, headers } = this.#details;
    const error = { code, message: this.message, data };
    sendJson(response, this.#status, { jsonrpc: '2.0', id, error }, headers);
  }
}

export function sendJson(
  response: ServerResponse,
  status: number,
  value: unknown,
  headers?: OutgoingHttpHeaders,
): void {
  const body = Buffer.from(JSON.stringify(value));
  response.writeHead(status, {
    'content-type': 'application/json',
    'content-length': body.length,
    ...headers,
  });
  response.end(body);
}

export function openEventStream(response: ServerResponse): void {
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache, no-transform' });
  response.flushHeaders();
  // Clients give up on a silent stream, and only a write shows that a remote one has gone.
  const timer = setInterval(() => write(response, ': keep-alive\n\n'), httpLimits.keepAliveMs);
  response.once('close', () => clearInterval(timer));
}

export function sendEvent(response: ServerResponse, event: 'message' | 'endpoint', data: string): void {
  write(response, `event: ${event}\ndata: ${data}\n\n`);
}

function write(response: ServerResponse, text: string): void {
  if (response.writableLength > httpLimits.unreadBytes) response.destroy();
  else if (!response.writableEnded) response.write(text);
}
