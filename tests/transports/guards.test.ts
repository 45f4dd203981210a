import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { connect as connectSocket } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { workspace } from '../support/server.ts';
import {
  connect,
  gatefold,
  initialize,
  openRequest,
  openSession,
  run,
  send,
  serveOverHttp,
  toolCall,
} from './served.ts';

const ping = { jsonrpc: '2.0', id: 1, method: 'ping' };
const statusOf = async (server, options) => (await send(server, initialize(), options)).status;
const serveAndExit = ({ folder, home }, ...args) =>
  gatefold('serve', folder, '--home', home, '--transport', 'http', ...args);

test('every address needs the token', async () => {
  const server = await serveOverHttp();
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
  expect(server.stderr()).not.toContain(server.token);
  expect((await gatefold('token', '--home', server.home)).stdout).toBe(`${server.token}\n`);
  const { headers } = await openSession(server);
  const wrong = [undefined, 'Bearer', server.token, `Bearer ${server.token}0`, `Basic ${server.token}`];
  for (const route of ['POST /mcp', 'GET /mcp', 'DELETE /mcp', 'GET /sse', 'POST /messages', 'GET /']) {
    const [method, path] = route.split(' ');
    for (const authorization of wrong) {
      const answer = await send(server, undefined, { method, path, headers: { ...headers, authorization } });
      expect([answer.status, answer.headers['www-authenticate']]).toEqual([401, 'Bearer realm="Gatefold"']);
    }
  }
  expect((await send(server, ping, { headers })).status).toBe(200);
});

test('GATEFOLD_TOKEN takes the place of the stored token', async () => {
  const server = await serveOverHttp({}, [], { GATEFOLD_TOKEN: 'my-own' });
  const stored = (await gatefold('token', '--home', server.home)).stdout.trim();
  expect([await statusOf(server), await statusOf({ ...server, token: stored })]).toEqual([200, 401]);
});

test('a new token ends the old one, its sessions, and a request still arriving', async () => {
  const server = await serveOverHttp();
  const session = await openSession(server);
  const slow = openRequest(server);
  slow.request.write(' ');
  const stream = openRequest(server, { method: 'GET', path: '/sse' });
  await once(stream.request.end(), 'response');

  const token = (await gatefold('token', '--new', '--home', server.home)).stdout.trim();
  await stream.answer;
  slow.request.end(JSON.stringify(initialize()));
  expect([(await slow.answer).status, await statusOf(server)]).toEqual([401, 401]);
  expect((await send({ ...server, token }, ping, session)).status).toBe(404);
  expect(await statusOf({ ...server, token })).toBe(200);
});

test('a foreign Host or Origin is refused, even with the token', async () => {
  const server = await serveOverHttp();
  for (const name of ['site.example', 'localhost.example', '127.0.0.1.example', 'localhost@site.example']) {
    expect(await statusOf(server, { headers: { host: name } })).toBe(403);
    expect(await statusOf(server, { headers: { origin: `http://${name}` } })).toBe(403);
  }
  expect(await statusOf(server, { headers: { origin: 'null' } })).toBe(403);
  for (const name of ['localhost:8000', '127.0.0.1', '[::1]:1']) {
    expect(await statusOf(server, { headers: { host: name, origin: `http://${name}` } })).toBe(200);
  }
});

test('a wrong request is told what is wrong', async () => {
  const server = await serveOverHttp();
  const session = await openSession(server);
  const inLatin1 = Buffer.from(
    JSON.stringify(toolCall(1, 'write_file', { path: 'a.md', content: 'ñ' })),
    'latin1',
  );
  for (const [body, options, status, words] of [
    [ping, {}, 400, 'initialize'],
    [ping, { headers: { 'mcp-session-id': 'gone' } }, 404, 'Connect again'],
    [ping, { path: `/messages?sessionId=${session.headers['mcp-session-id']}` }, 404, 'Connect again'],
    [ping, { headers: { ...session.headers, 'mcp-protocol-version': '1999-01-01' } }, 400, '2025-11-25'],
    [ping, { headers: { 'content-type': 'text/plain' } }, 415, 'application/json'],
    [ping, { path: '/' }, 404, '/mcp'],
    [ping, { path: '/sse' }, 405, 'GET'],
    [inLatin1, session, 400, 'UTF-8'],
    [Array.from({ length: 101 }, (_, id) => ({ ...ping, id })), session, 400, '100'],
  ]) {
    const answer = await send(server, body, options);
    expect([answer.status, JSON.parse(answer.body).error.message]).toEqual([
      status,
      expect.stringContaining(words),
    ]);
  }
  expect(readdirSync(server.folder)).toEqual([]);
});

test('a batch of revision 2025-03-26 is answered as one', async () => {
  const server = await serveOverHttp({ 'a.md': 'a' });
  const batch = [
    ping,
    { jsonrpc: '2.0', method: 'notifications/initialized' },
    toolCall('b', 'read_file', { path: 'a.md' }),
  ];
  const { body } = await send(server, batch, await openSession(server, '2025-03-26'));
  expect(JSON.parse(body)).toMatchObject([{ id: 1 }, { id: 'b', result: { content: [{ text: 'a' }] } }]);
});

test('a body past 64 MB is refused before its end, announced or not', async () => {
  const server = await serveOverHttp({}, [], { NODE_OPTIONS: '--max-old-space-size=64' });
  const announced = openRequest(server, { headers: { 'content-length': 2 ** 31, connection: 'keep-alive' } });
  announced.request.flushHeaders();
  const chunked = openRequest(server, { headers: { connection: 'keep-alive' } });
  chunked.request.write(Buffer.alloc(65 * 1024 ** 2, ' '));
  for (const { request, answer } of [announced, chunked]) {
    expect(await answer).toMatchObject({ status: 413, body: expect.stringContaining('64 MB') });
    request.destroy();
  }
  expect(await statusOf(server)).toBe(200);
});

test('large bodies that arrive together share one allowance', async () => {
  const server = await serveOverHttp();
  const senders = [1, 2, 3].map(() => openRequest(server, { headers: { connection: 'keep-alive' } }));
  for (const { request } of senders) request.write(Buffer.alloc(50 * 1024 ** 2, ' '));
  expect((await Promise.race(senders.map(({ answer }) => answer))).status).toBe(503);
  for (const { request } of senders) request.destroy();
  expect(await statusOf(server)).toBe(200);
});

test('sessions are capped, and an ended one frees its place', async () => {
  const server = await serveOverHttp();
  const sessions = await Promise.all(Array.from({ length: 100 }, () => openSession(server)));
  expect(await statusOf(server)).toBe(503);
  expect((await send(server, undefined, { method: 'GET', path: '/sse' })).status).toBe(503);
  expect((await send(server, ping, sessions[0])).status).toBe(200);
  await send(server, undefined, { ...sessions[0], method: 'DELETE' });
  expect([(await send(server, ping, sessions[0])).status, await statusOf(server)]).toEqual([404, 200]);
});

test('a stalled sender and one that speaks no HTTP are dropped, while others are served', async () => {
  const server = await serveOverHttp();
  const answers = ['POST /mcp HTTP/1.1\r\nHost: 127.', '\0\xff not HTTP\r\n\r\n'].map((bytes) => {
    const socket = connectSocket(Number(new URL(server.url).port), '127.0.0.1');
    socket.write(bytes);
    return text(socket);
  });
  expect((await (await connect(server, 'http')).call('list_directory')).isError).toBe(false);
  expect((await Promise.all(answers)).map((answer) => answer.split(' ')[1])).toEqual(['408', '400']);
});

test('a port in use gets a clear message', async () => {
  const { port } = new URL((await serveOverHttp()).url);
  const { code, stderr } = await serveAndExit(workspace(), '--port', port);
  expect([code, stderr]).toEqual([1, expect.stringContaining(`Port ${port} is in use`)]);
});

test('a host other than loopback is refused without TLS', async () => {
  const { code, stderr } = await serveAndExit(workspace(), '--port', '0', '--host', '0.0.0.0');
  expect([code, stderr]).toEqual([2, expect.stringContaining('needs --tls-cert and --tls-key')]);
});

test('with TLS it answers to the names in its certificate', async ({ skip }) => {
  const place = workspace();
  const [cert, key] = [join(place.base, 'cert.pem'), join(place.base, 'key.pem')];
  const made = await run('openssl', [
    ...'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=files.example'.split(' '),
    '-addext',
    'subjectAltName=DNS:files.example,IP:127.0.0.1',
    '-out',
    cert,
    '-keyout',
    key,
  ]);
  skip(made.code === 'ENOENT', 'openssl is not installed');

  const server = await serveOverHttp({}, ['--tls-cert', cert, '--tls-key', key]);
  expect(server.url).toMatch(/^https:/);
  const as = (headers) => statusOf(server, { ca: readFileSync(cert), servername: 'files.example', headers });
  expect(await as({})).toBe(200);
  expect(await as({ host: 'files.example:8000' })).toBe(200);
  expect(await as({ host: 'other.example' })).toBe(403);
  expect(await as({ authorization: undefined })).toBe(401);

  for (const [args, words] of [
    [['--tls-cert', cert], 'both'],
    [['--tls-cert', key, '--tls-key', cert], 'PEM'],
    [['--tls-cert', cert, '--tls-key', `${key}.missing`], 'cannot be read'],
  ]) {
    const { code, stderr } = await serveAndExit(place, '--port', '0', ...args);
    expect([code > 0, stderr]).toEqual([true, expect.stringContaining(words)]);
  }
});
