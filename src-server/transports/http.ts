import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Gateway } from '../server/gateway.ts';
import { Refusal } from './http/answers.ts';
import { readJson } from './http/body.ts';
import { Gate } from './http/gate.ts';
import { type Address, listen, prepareServer } from './http/listener.ts';
import { classify } from './http/messages.ts';
import { postSessionless } from './http/sessionless.ts';
import { Sessions } from './http/sessions.ts';
import { openSse, postToSse } from './http/sse.ts';
import { endSession, listenToSession, postToSession } from './http/streamable.ts';

interface HttpOptions extends Address {
  gateway: Gateway;
  home: string;
}

/** Serves Streamable HTTP at /mcp, which `url` names, and the older SSE transport at /sse. */
export async function serveHttp(options: HttpOptions): Promise<{ url: string; close(): Promise<void> }> {
  const { server, isOurName } = await prepareServer(options);
  const sessions = new Sessions(options.gateway);
  const gate = new Gate(options.home, isOurName, () => sessions.endAll());

  server.on('request', (request, response) => {
    route(gate, sessions, request, response).catch((error: unknown) => {
      if (!(error instanceof Refusal)) console.error(`Gatefold could not serve a request: ${String(error)}`);
      if (response.headersSent) response.destroy();
      else
        (error instanceof Refusal ? error : new Refusal(500, 'Gatefold failed unexpectedly.')).send(response);
    });
  });

  const close = async () => {
    gate.close();
    sessions.endAll();
    await new Promise((resolve) => server.close(resolve).closeAllConnections());
  };
  try {
    return { url: `${await listen(server, options)}/mcp`, close };
  } catch (error) {
    gate.close();
    throw error;
  }
}

const methods: Record<string, string> = { '/mcp': 'GET, POST, DELETE', '/sse': 'GET', '/messages': 'POST' };

async function route(gate: Gate, sessions: Sessions, request: IncomingMessage, response: ServerResponse) {
  gate.check(request);
  const [, path = '', query = ''] = /^(\/[a-z]+)\/?(?:\?(.*))?$/.exec(request.url ?? '') ?? [];
  const readPosted = async () => {
    const body = await readJson(request);
    // The token can be renewed while a body arrives.
    gate.check(request);
    return classify(request, body);
  };

  switch (`${request.method} ${path}`) {
    case 'POST /mcp': {
      const posted = await readPosted();
      return (posted.sessionless ? postSessionless : postToSession)(sessions, request, response, posted);
    }
    case 'GET /mcp':
      return listenToSession(sessions, request, response);
    case 'DELETE /mcp':
      return endSession(sessions, request, response);
    case 'GET /sse':
      return openSse(sessions, response);
    case 'POST /messages':
      return postToSse(sessions, query, response, await readPosted());
  }
  const allow = methods[path];
  throw allow
    ? new Refusal(405, `${path} takes ${allow}.`, { headers: { allow } })
    : new Refusal(404, 'Gatefold serves Streamable HTTP at /mcp and the older SSE transport at /sse.');
}
