// The HTTP transport of revision 2024-11-05: answers come down one stream, which is the session.
import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/server';
import { openEventStream, sendEvent } from './answers.ts';
import type { Posted } from './messages.ts';
import { sessionEnded, type Sessions } from './sessions.ts';

class SseTransport implements Transport {
  onmessage: Transport['onmessage'];
  onclose: Transport['onclose'];
  readonly #stream: ServerResponse;

  constructor(stream: ServerResponse) {
    this.#stream = stream;
  }

  async start(): Promise<void> {
    openEventStream(this.#stream);
  }

  async send(message: JSONRPCMessage): Promise<void> {
    sendEvent(this.#stream, 'message', JSON.stringify(message));
  }

  async close(): Promise<void> {
    this.#stream.end();
    this.onclose?.();
  }
}

export async function openSse(sessions: Sessions, response: ServerResponse): Promise<void> {
  const id = randomUUID();
  const session = sessions.open(id, 'sse', () => new SseTransport(response));
  session.hold(response);
  response.once('close', () => session.end());
  await session.connection.mcpServer().connect(session.speaker);
  sendEvent(response, 'endpoint', `/messages?sessionId=${id}`);
}

export function postToSse(sessions: Sessions, query: string, response: ServerResponse, posted: Posted): void {
  const session = sessions.find(new URLSearchParams(query).get('sessionId') ?? '', SseTransport);
  if (!session) throw sessionEnded();
  for (const message of posted.messages) session.speaker.onmessage?.(message);
  response.writeHead(202).end();
}
