// The SDK's own transport leaves a cancelled call's response open for good, lets a call go on after its
// client has hung up, and passes every message through web streams, which costs more than most calls do.
import type { ServerResponse } from 'node:http';
import {
  INVALID_REQUEST,
  isSpecType,
  type JSONRPCMessage,
  type RequestId,
  type Transport,
  type TransportSendOptions,
} from '@modelcontextprotocol/server';
import { openEventStream, Refusal, sendEvent, sendJson } from './answers.ts';
import { isRequest, type Posted } from './messages.ts';
import { sessionEnded } from './sessions.ts';

/** One POST that awaits answers. They go out as JSON, unless something has to be said before them. */
interface Exchange {
  response: ServerResponse;
  batch: boolean;
  awaited: Set<RequestId>;
  answers: JSONRPCMessage[];
}

/** Streamable HTTP with sessions: revisions up to 2025-11-25. */
export class StreamableTransport implements Transport {
  onmessage: Transport['onmessage'];
  onclose: Transport['onclose'];
  readonly #exchanges = new Map<RequestId, Exchange>();
  #stream: ServerResponse | undefined;

  async start(): Promise<void> {}

  post({ messages, batch }: Posted, response: ServerResponse): void {
    const ids = messages.filter(isRequest).map((request) => request.id);
    const exchange: Exchange = { response, batch, awaited: new Set(ids), answers: [] };
    if (exchange.awaited.size < ids.length || ids.some((id) => this.#exchanges.has(id))) {
      throw new Refusal(400, 'A request with this id is still open.', { code: INVALID_REQUEST });
    }
    for (const id of ids) this.#exchanges.set(id, exchange);
    // An answer cannot be fetched later, so a client that hung up takes the call for failed. It must not write.
    response.once('close', () => {
      for (const requestId of exchange.awaited) {
        this.#receive({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId } });
      }
    });
    for (const message of messages) this.#receive(message);
    if (ids.length === 0) response.writeHead(202).end();
  }

  /** The newer stream wins: the older may be one whose break has not been noticed yet. */
  listen(response: ServerResponse): void {
    this.#stream?.end();
    this.#stream = response;
    openEventStream(response);
  }

  async send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    if (!('method' in message)) return this.#settle(message.id, message);
    const related = options?.relatedRequestId;
    const response = related === undefined ? this.#stream : this.#exchanges.get(related)?.response;
    if (!response) return;
    if (!response.headersSent) openEventStream(response);
    sendEvent(response, 'message', JSON.stringify(message));
  }

  async close(): Promise<void> {
    for (const { response, awaited } of this.#exchanges.values()) {
      awaited.clear();
      if (response.headersSent) response.end();
      else sessionEnded().send(response);
    }
    this.#exchanges.clear();
    this.#stream?.end();
    this.onclose?.();
  }

  #receive(message: JSONRPCMessage): void {
    this.onmessage?.(message);
    if (!('method' in message) || message.method !== 'notifications/cancelled' || isRequest(message)) return;
    // The server ignores a malformed one, and then still owes its answer.
    if (isSpecType.CancelledNotification(message)) this.#settle(message.params.requestId);
  }

  /** A cancelled request gets no answer. */
  #settle(id: RequestId | undefined, answer?: JSONRPCMessage): void {
    if (id === undefined) return;
    const exchange = this.#exchanges.get(id);
    if (!exchange) return;
    const { response, batch, awaited, answers } = exchange;
    this.#exchanges.delete(id);
    awaited.delete(id);
    if (answer) answers.push(answer);
    if (awaited.size > 0 || response.destroyed) return;
    if (answers.length > 0 && !response.headersSent)
      return sendJson(response, 200, batch ? answers : answers[0]);
    if (!response.headersSent) openEventStream(response);
    for (const each of answers) sendEvent(response, 'message', JSON.stringify(each));
    response.end();
  }
}
