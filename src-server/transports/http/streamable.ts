import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { isInitializeRequest, SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/server';
import { Refusal } from './answers.ts';
import { header, type Posted } from './messages.ts';
import { sessionEnded, type Sessions } from './sessions.ts';
import { StreamableTransport } from './streamable-transport.ts';

const sessionHeader = 'mcp-session-id';

export async function postToSession(
  sessions: Sessions,
  request: IncomingMessage,
  response: ServerResponse,
  posted: Posted,
): Promise<void> {
  const [first] = posted.messages;
  const opens = !posted.batch && first && 'method' in first && first.method === 'initialize';
  if (opens && !(isInitializeRequest(first) && 'id' in first)) {
    throw new Refusal(400, '"initialize" needs an id, a protocolVersion, capabilities and clientInfo.');
  }
  const session = opens ? await openSession(sessions, response) : sessionOf(sessions, request);
  session.hold(response);
  session.speaker.post(posted, response);
}

export function listenToSession(
  sessions: Sessions,
  request: IncomingMessage,
  response: ServerResponse,
): void {
  // Revision 2026-07-28 has no such stream, and this is how its clients are told so.
  if (header(request, sessionHeader) === undefined) {
    throw new Refusal(405, 'Send POST to /mcp. A client of the older SSE transport connects to /sse.', {
      headers: { allow: 'POST' },
    });
  }
  const session = sessionOf(sessions, request);
  session.hold(response, { isLifeline: true });
  session.speaker.listen(response);
}

export function endSession(sessions: Sessions, request: IncomingMessage, response: ServerResponse): void {
  sessionOf(sessions, request).end();
  response.end();
}

async function openSession(sessions: Sessions, response: ServerResponse) {
  const id = randomUUID();
  const session = sessions.open(id, 'http', () => new StreamableTransport());
  await session.connection.mcpServer().connect(session.speaker);
  response.setHeader(sessionHeader, id);
  return session;
}

function sessionOf(sessions: Sessions, request: IncomingMessage) {
  const id = header(request, sessionHeader);
  if (id === undefined) {
    throw new Refusal(
      400,
      'Send "initialize" first, and then the Mcp-Session-Id header that it answers with.',
    );
  }
  const session = sessions.find(id, StreamableTransport);
  if (!session) throw sessionEnded();
  const revision = header(request, 'mcp-protocol-version');
  if (revision !== undefined && !SUPPORTED_PROTOCOL_VERSIONS.includes(revision)) {
    throw new Refusal(400, `MCP-Protocol-Version must be one of ${SUPPORTED_PROTOCOL_VERSIONS.join(', ')}.`);
  }
  return session;
}
