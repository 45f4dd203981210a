// From revision 2026-07-28 on, every request stands alone. A pending change and the record of what was read
// have to outlast one, so requests that name the same client from the same address share a connection.
import { hash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { CLIENT_INFO_META_KEY, createMcpHandler, type JSONRPCRequest } from '@modelcontextprotocol/server';
import type { Connection } from '../../server/connection.ts';
import type { Posted } from './messages.ts';
import type { Sessions } from './sessions.ts';

class SessionlessHandler {
  readonly serve: ReturnType<typeof toNodeHandler>;
  readonly close: () => Promise<void>;

  constructor(connection: Connection) {
    const handler = createMcpHandler(() => connection.mcpServer(), { legacy: 'reject' });
    this.serve = toNodeHandler(handler);
    this.close = handler.close;
  }
}

export async function postSessionless(
  sessions: Sessions,
  request: IncomingMessage,
  response: ServerResponse,
  { messages: [message] }: Posted,
): Promise<void> {
  const { params } = message as JSONRPCRequest;
  const client = params?._meta?.[CLIENT_INFO_META_KEY] as { name?: unknown; version?: unknown } | undefined;
  const key = hash('sha256', JSON.stringify([request.socket.remoteAddress, client?.name, client?.version]));
  const session =
    sessions.find(key, SessionlessHandler) ??
    sessions.open(key, 'sessionless', (connection) => new SessionlessHandler(connection));
  session.hold(response);
  await session.speaker.serve(request, response, message);
}
