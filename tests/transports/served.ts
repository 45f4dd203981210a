// The built server on a temporary folder, reached through each transport by a real client.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { text } from 'node:stream/consumers';
import * as current from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { onTestFinished } from 'vitest';
import { currentToken } from '../../src-server/transports/token.ts';
import { serverPath, workspace } from '../support/server.ts';

export const httpKinds = ['http', 'sse', 'sessionless'];
export const patiently = { timeout: 30_000 };

export function run(command: string, args: string[], options = {}) {
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile(command, args, { timeout: 60_000, ...options }, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

export const gatefold = (...args: string[]) => run(process.execPath, [serverPath, ...args]);

/** Stops with the test. */
export async function serveOverHttp(files = {}, args: string[] = [], env = {}) {
  const place = workspace(files);
  const child = spawn(
    process.execPath,
    [serverPath, 'serve', place.folder, '--home', place.home, '--transport', 'http', '--port', '0', ...args],
    { env: { ...process.env, ...env }, stdio: ['ignore', 'ignore', 'pipe'] },
  );
  const exited = once(child, 'exit');
  onTestFinished(() => (child.kill(), exited.then(() => {})));
  let stderr = '';
  const url = await new Promise<string>((resolve, reject) => {
    child.stderr.on('data', (chunk) => {
      const found = /https?:\S+\/mcp/.exec((stderr += chunk));
      if (found) resolve(found[0]);
    });
    void exited.then(() => reject(new Error(stderr)));
  });
  const token = env.GATEFOLD_TOKEN ?? currentToken(place.home);
  return { ...place, url, token, child, exited, stderr: () => stderr };
}

/** The SDK's older client for `http` and `sse`, and its current one for `sessionless` and `stdio`. */
export async function connect(server, kind: string, { name = kind } = {}) {
  const options = { requestInit: { headers: { authorization: `Bearer ${server.token}` } } };
  const older = kind === 'http' || kind === 'sse';
  const client = older
    ? new Client({ name, version: '1' })
    : new current.Client({ name, version: '1' }, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  const transport = {
    http: () => new StreamableHTTPClientTransport(new URL(server.url), options),
    sse: () => new SSEClientTransport(new URL('/sse', server.url), options),
    sessionless: () => new current.StreamableHTTPClientTransport(new URL(server.url), options),
    stdio: () => stdioTransport(server),
  }[kind]();
  await client.connect(transport);
  onTestFinished(() => client.close());

  async function call(tool: string, args = {}, signal?: AbortSignal) {
    const params = { name: tool, arguments: args };
    const result = await (older
      ? client.callTool(params, undefined, { signal })
      : client.callTool(params, { signal }));
    return { isError: result.isError === true, text: result.content.map((part) => part.text).join('\n') };
  }
  return { client, transport, call };
}

export const stdioTransport = ({ folder, home }) =>
  new StdioClientTransport({
    command: process.execPath,
    args: [serverPath, 'serve', folder, '--home', home],
    stderr: 'ignore',
  });

/** A request with the right headers, except those given; `undefined` leaves one out. The caller ends it. */
export function openRequest(server, { path = '/mcp', method = 'POST', headers = {}, ...options } = {}) {
  const all = {
    authorization: `Bearer ${server.token}`,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
    ...headers,
  };
  const request = (server.url.startsWith('https') ? httpsRequest : httpRequest)(server.url, {
    path,
    method,
    agent: false,
    headers: Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined)),
    ...options,
  });
  const answer = once(request, 'response').then(async ([response]) => ({
    status: response.statusCode,
    headers: response.headers,
    body: await text(response),
  }));
  request.on('error', () => {});
  return { request, answer };
}

export function send(server, body, options = {}) {
  const { request, answer } = openRequest(server, options);
  request.end(typeof body === 'object' && !Buffer.isBuffer(body) ? JSON.stringify(body) : body);
  return answer;
}

export const initialize = (protocolVersion = '2025-11-25') => ({
  jsonrpc: '2.0',
  id: 0,
  method: 'initialize',
  params: { protocolVersion, capabilities: {}, clientInfo: { name: 'bare', version: '1' } },
});

export const toolCall = (id, name, args) => ({
  jsonrpc: '2.0',
  id,
  method: 'tools/call',
  params: { name, arguments: args },
});

/** The options that put a request in a new session. */
export async function openSession(server, revision?: string) {
  const { headers } = await send(server, initialize(revision));
  return { headers: { 'mcp-session-id': headers['mcp-session-id'] } };
}
