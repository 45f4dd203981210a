import type { JSONRPCMessage, RequestId } from '@modelcontextprotocol/server';
import type { Connection } from '../server/connection.ts';

export interface Message {
  jsonrpc?: unknown;
  id?: unknown;
  method?: unknown;
  params?: { name?: unknown; arguments?: unknown; task?: unknown; requestId?: RequestId } | null;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * Hands well-formed tool calls straight to the connection, once the SDK has done the handshake. Its
 * routing tries each message against several schemas, which costs more than a small read does.
 */
export class DirectCalls {
  readonly #connection: Connection;
  readonly #send: (message: JSONRPCMessage) => void;
  readonly #running = new Map<RequestId | undefined, AbortController>();

  constructor(connection: Connection, send: (message: JSONRPCMessage) => void) {
    this.#connection = connection;
    this.#send = send;
  }

  /** False if the message is for the SDK. */
  take({ id, method, params }: Message): boolean {
    if (method === 'notifications/cancelled') this.#running.get(params?.requestId)?.abort();
    if (
      method !== 'tools/call' ||
      !this.#connection.initialized ||
      (typeof id !== 'string' && typeof id !== 'number')
    )
      return false;
    const { name, arguments: given = {}, task } = params ?? {};
    if (typeof name !== 'string' || !isObject(given) || task !== undefined) return false;
    const cancel = new AbortController();
    this.#running.set(id, cancel);
    void this.#connection.call(name, given, cancel.signal).then((result) => {
      this.#running.delete(id);
      if (!cancel.signal.aborted) this.#send({ jsonrpc: '2.0', id, result });
    });
    return true;
  }
}
