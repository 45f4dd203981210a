import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startApprover } from '../support/approver.ts';
import {
  connect,
  gatefold,
  httpKinds,
  initialize,
  openRequest,
  openSession,
  patiently,
  send,
  serveOverHttp,
  toolCall,
} from './served.ts';

const note = { path: 'note.md', content: 'hello\n' };

async function serveAsking(files = {}, access = 'ask', env = {}) {
  const server = await serveOverHttp(files, ['--access', access], env);
  const approver = await startApprover(server.home);
  onTestFinished(() => approver.close());
  return { server, approver };
}

async function expectWithdrawn(server, card) {
  await card.withdrawn;
  card.approve();
  await expect.poll(() => server.log().at(-1)?.outcome, patiently).toBe('cancelled');
  expect(readdirSync(server.folder)).toEqual([]);
}

test('clients of every transport wait side by side, and each gets its own decision', async () => {
  const { server, approver } = await serveAsking();
  const clients = await Promise.all(httpKinds.map((kind) => connect(server, kind)));
  const writes = clients.map(({ call }, index) =>
    call('write_file', { path: `${index}.md`, content: httpKinds[index] }),
  );
  const cards = await Promise.all(clients.map(() => approver.next()));
  expect(cards.map(({ connection }) => connection.client)).toEqual(
    cards.map(({ connection }) => connection.transport),
  );
  for (const { call } of clients) expect((await call('list_directory')).isError).toBe(false);

  for (const card of cards) {
    if (card.connection.client === 'sse') card.deny('not that one');
    else card.approve();
  }
  expect(await Promise.all(writes)).toMatchObject([
    { isError: false },
    { isError: true, text: expect.stringContaining('not that one') },
    { isError: false },
  ]);
  expect(readdirSync(server.folder).sort()).toEqual(['0.md', '2.md']);
  expect(readFileSync(join(server.folder, '2.md'), 'utf8')).toBe('sessionless');
  const changes = server.log().filter((record) => record.effect === 'change');
  expect(changes.map(({ client, decision }) => `${client} ${decision}`).sort()).toEqual([
    'http approved',
    'sessionless approved',
    'sse denied',
  ]);
});

test.each(httpKinds)('%s: cancelling a call withdraws its card, and the client goes on', async (kind) => {
  const { server, approver } = await serveAsking();
  const { call } = await connect(server, kind);
  const stop = new AbortController();
  const write = call('write_file', note, stop.signal);
  const card = await approver.next();
  stop.abort();
  await expect(write).rejects.toThrow();
  await expectWithdrawn(server, card);
  expect((await call('list_directory')).isError).toBe(false);
});

test.each(httpKinds)('%s: a client that quits takes its card along', async (kind) => {
  const { server, approver } = await serveAsking();
  const { call, client } = await connect(server, kind);
  call('write_file', note).catch(() => {});
  const card = await approver.next();
  await client.close();
  await expectWithdrawn(server, card);
});

test.each([
  ['hanging up', (_, { request }) => request.destroy()],
  ['DELETE', (server, { session }) => send(server, undefined, { ...session, method: 'DELETE' })],
  ['a new token', (server) => gatefold('token', '--new', '--home', server.home)],
  ['stopping the server', (server) => server.child.kill()],
])('%s withdraws a pending change and ends its request', async (_, act) => {
  const { server, approver } = await serveAsking();
  const session = await openSession(server);
  const { request, answer } = openRequest(server, session);
  const ended = answer.catch(() => {});
  request.end(JSON.stringify(toolCall(1, 'write_file', note)));
  const card = await approver.next();
  await act(server, { request, session });
  await ended;
  await expectWithdrawn(server, card);
});

test.each(httpKinds)('%s: a retry joins the first call', async (kind) => {
  const { server, approver } = await serveAsking();
  const { call } = await connect(server, kind);
  const line = { path: 'journal.md', content: 'once\n' };
  const first = call('append_file', line);
  const card = await approver.next();
  const second = call('append_file', line);
  // Requests may overtake each other, so give the retry a few round trips to arrive.
  for (let trip = 0; trip < 5; trip++) await call('list_directory');
  card.approve();
  expect(await Promise.all([first, second])).toMatchObject([{ isError: false }, { isError: false }]);
  expect(approver.cards).toHaveLength(1);
  expect(readFileSync(join(server.folder, 'journal.md'), 'utf8')).toBe('once\n');
});

test.each(httpKinds)('%s: what a client read in part is remembered, for that client alone', async (kind) => {
  const { server, approver } = await serveAsking({ 'note.md': 'a\nb\nc\n' }, 'auto');
  const [reader, other] = [await connect(server, kind), await connect(server, kind, { name: 'other' })];
  await reader.call('read_text_file', { path: 'note.md', head: 1 });
  const write = reader.call('write_file', note);
  const card = await approver.next();
  expect(card.request.reasons).toMatchObject([{ kind: 'read-in-part' }]);
  card.deny();
  expect((await write).isError).toBe(true);
  expect((await other.call('write_file', note)).isError).toBe(false);
  expect(approver.cards).toHaveLength(1);
});

test('a change outlives the request that answered "waiting", but not its client', async () => {
  const { server, approver } = await serveAsking({}, 'ask', { GATEFOLD_APPROVAL_WAIT_MS: '2000' });
  const names = [...httpKinds, 'quitter'];
  const clients = await Promise.all(
    names.map((name) => connect(server, name === 'quitter' ? 'http' : name, { name })),
  );
  const answers = await Promise.all(
    clients.map(({ call }, index) => call('write_file', { path: `${names[index]}.md`, content: 'late' })),
  );
  await Promise.all(names.map(() => approver.next()));
  const cardOf = (name) => approver.cards.find((card) => card.connection.client === name);
  expect(readdirSync(server.folder)).toEqual([]);

  const stranger = await connect(server, 'sessionless', { name: 'stranger' });
  for (const [index, kind] of httpKinds.entries()) {
    const { id } = cardOf(kind).request;
    expect(answers[index].text).toContain(id);
    expect((await stranger.call('get_change_status', { id })).isError).toBe(true);
    cardOf(kind).approve();
    const status = async () => (await clients[index].call('get_change_status', { id })).text;
    await expect.poll(status, patiently).toContain('Successfully');
  }
  await clients.at(-1).client.close();
  await cardOf('quitter').withdrawn;
  expect(readdirSync(server.folder).sort()).toEqual(httpKinds.map((kind) => `${kind}.md`).sort());
});

test('garbage approves nothing and stops nothing', async () => {
  const { server, approver } = await serveAsking();
  const session = await openSession(server);
  const write = send(server, toolCall(1, 'write_file', note), session);
  const card = await approver.next();
  const { id } = card.request;

  const garbage = [
    '',
    '{',
    'null',
    '7',
    '"x"',
    '[]',
    '[[]]',
    '{}',
    '{"__proto__":{"jsonrpc":"2.0"}}',
    '['.repeat(100_000) + ']'.repeat(100_000),
    Buffer.from([0xff, 0xfe, 0, 0x80]),
    { jsonrpc: '2.0', id: 1, result: { kind: 'approved' } },
    { jsonrpc: '2.0', id, result: { kind: 'approved' } },
    { jsonrpc: '2.0', error: { code: 1, message: '' } },
    { jsonrpc: '2.0', id: 2, method: 'approve', params: { id } },
    { jsonrpc: '2.0', id: {}, method: 'ping' },
    { jsonrpc: '2.0', id: 2, method: 'tools/call', params: { name: 7 } },
    { jsonrpc: '2.0', method: 'notifications/cancelled' },
    { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1, reason: 7 } },
    { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: [1] } },
    { ...initialize(), params: {} },
    toolCall(1, 'list_directory', {}),
  ];
  const ways = [
    session,
    {},
    { path: '/messages?sessionId=%' },
    { headers: { 'mcp-protocol-version': '2026-07-28' } },
  ];
  for (const body of garbage) {
    for (const way of ways) expect((await send(server, body, way)).status).toBeLessThan(500);
  }
  expect(readdirSync(server.folder)).toEqual([]);

  card.deny('still mine to decide');
  expect((await write).body).toContain('still mine to decide');
  expect(readdirSync(server.folder)).toEqual([]);
});
