import { spawn } from 'node:child_process';
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import fc from 'fast-check';
import { expect, onTestFinished } from 'vitest';
import { limits } from '../../src-server/contract/limits.ts';
import { startApprover } from '../support/approver.ts';
import { fill, serverPath, startServer, workspace } from '../support/server.ts';
import { append, batch, copy, edit, figure, hello, long, mkdir, seed, send, test, write } from './support.ts';

const heapCap = ['--max-old-space-size=256'];
const mostResidentBytes = 600 * 1024 * 1024;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Buffers lie outside the heap, so the peak of all memory is checked too. */
function expectSmall(pid) {
  if (process.platform !== 'linux') return;
  const peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) * 1024;
  expect(peak).toBeLessThan(mostResidentBytes);
}

function sparse(server, name, bytes) {
  writeFileSync(server.path(name), 'text\n'.repeat(400_000));
  truncateSync(server.path(name), bytes);
}

const refused = async (server, call, code = 'LIMIT') => expect((await send(server, call)).code).toBe(code);

/** One for each stated limit, but those on a message, which need a raw pipe. */
const passes = {
  contentBytes: (server) => refused(server, write('big.txt', 'x'.repeat(limits.contentBytes + 1))),
  operations: (server) =>
    refused(server, batch(...times(limits.operations + 1, (index) => mkdir(`${index}`)))),
  filesInRead: (server) =>
    refused(
      server,
      { tool: 'read_multiple_files', paths: times(limits.filesInRead + 1, () => 'a.txt') },
      'INVALID_ARGUMENT',
    ),
  async editableFileBytes(server) {
    sparse(server, 'big.txt', limits.editableFileBytes + 1);
    await refused(server, append('big.txt'));
    fill(server.folder, { 'grows.txt': 'x'.repeat(100_000) });
    await refused(server, {
      ...edit('grows.txt'),
      edits: [{ oldText: 'x', newText: 'y'.repeat(100_000), replaceAll: true }],
    });
  },
  entriesInChange: (server) =>
    refused(
      server,
      batch(mkdir('a'), ...times(30, (index) => [copy('a', `b/${index}`), copy('b', `a/${index}`)]).flat()),
    ),
  async answerBytes(server) {
    sparse(server, 'log.txt', 2 * 1024 ** 3);
    const text = await server.ok('read_text_file', { path: 'log.txt' });
    expect(text).toContain('[Cut:');
    expect(text.length).toBeLessThan(limits.answerBytes * 1.01);
  },
  async encodedAnswerBytes(server) {
    fill(server.folder, { 'controls.txt': '\u0001'.repeat(3_000_000) });
    const { content } = await server.call('read_text_file', { path: 'controls.txt', max_size: 10 ** 9 });
    expect(content[0].text).toContain('[Cut:');
    expect(JSON.stringify(content).length).toBeLessThan(limits.encodedAnswerBytes);
  },
  async concurrentCalls(server) {
    const answers = await Promise.all(
      times(limits.concurrentCalls * 10, () => server.ok('read_text_file', { path: 'a.txt' })),
    );
    expect(new Set(answers)).toEqual(new Set(['alive']));
  },
  async pendingChanges(server) {
    const approver = await startApprover(server.home);
    onTestFinished(approver.close);
    const pending = times(limits.pendingChanges, (index) => send(server, write(`.git/${index}`)));
    await expect.poll(() => approver.cards.length, { timeout: 30_000 }).toBe(limits.pendingChanges);
    await refused(server, write('.git/one-more'));
    for (const card of approver.cards) card.deny();
    await Promise.all(pending);
  },
  async approvalWaitMs(server) {
    onTestFinished((await startApprover(server.home)).close);
    expect((await send(server, write('.git/config'))).text).toContain('waiting for approval');
  },
  async longWorkMs(server) {
    fill(server.folder, { 'slow.txt': `${'line\n'.repeat(2_000_000)}A` });
    const edits = times(limits.operations, (index) => ({
      oldText: 'AB'[index % 2],
      newText: `${'BA'[index % 2]}\r\n`,
    }));
    await refused(server, { ...edit('slow.txt'), edits });
  },
};
const slow = ['approvalWaitMs', 'longWorkMs'];

test.for(Object.keys(limits).filter((name) => !name.startsWith('message')))(
  'past %s, under a memory cap, the server answers the next call',
  async (name, { skip }) => {
    if (slow.includes(name) && !long) skip();
    const server = await startServer({ 'a.txt': 'alive' }, { node: heapCap });
    await passes[name](server);
    expect(await server.ok('read_text_file', { path: 'a.txt' })).toBe('alive');
    expect(server.log().filter(({ outcome }) => outcome === 'applied')).toEqual([]);
    expectSmall(server.pid);
  },
);

async function rawServer() {
  const space = workspace({ 'a.txt': 'alive' });
  const child = spawn(
    process.execPath,
    [...heapCap, serverPath, 'serve', space.folder, '--home', space.home],
    {
      stdio: ['pipe', 'pipe', 'ignore'],
    },
  );
  onTestFinished(() => void child.kill('SIGKILL'));
  const answers = [];
  createInterface(child.stdout).on('line', (line) => answers.push(JSON.parse(line)));
  const pour = (bytes) => new Promise((resolve) => child.stdin.write(bytes, resolve));
  const say = (message) => pour(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const answerTo = async (id) => {
    await expect.poll(() => answers.some((each) => each.id === id), { timeout: 30_000 }).toBe(true);
    return answers.find((each) => each.id === id);
  };
  const before = space.tree();
  await say(hello);
  await answerTo(0);
  async function expectAlive() {
    await say({
      id: 'last',
      method: 'tools/call',
      params: { name: 'read_text_file', arguments: { path: 'a.txt' } },
    });
    expect((await answerTo('last')).result.content[0].text).toBe('alive');
    expect(space.tree()).toEqual(before);
    expectSmall(child.pid);
  }
  return { pour, say, answerTo, expectAlive };
}

test('past messageBytes, under a memory cap, the server answers that call and the next', async () => {
  const { pour, answerTo, expectAlive } = await rawServer();
  await pour('{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"');
  const piece = Buffer.alloc(limits.messageBytes / 8, 'x');
  for (let count = 0; count < (long ? 128 : 9); count++) await pour(piece);
  await pour('"}}\n');
  expect((await answerTo(7)).error.message).toContain('[LIMIT]');
  await expectAlive();
});

test('garbage on stdin changes nothing and crashes nothing', async () => {
  const { pour, say, expectAlive } = await rawServer();
  const value = fc.jsonValue({ maxDepth: 3 });
  const either = (...usual) => fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...usual) }, value);
  // With no `content`, not one of them is a valid change.
  const params = fc.record(
    {
      name: either('write_file', 'edit_file', 'apply_changes', 'get_change_status'),
      arguments: fc.oneof(
        value,
        fc.record({ path: either('a.txt'), edits: fc.array(value, { minLength: 1 }), changes: value }),
      ),
      requestId: value,
      _meta: value,
    },
    { requiredKeys: [] },
  );
  const method = either(
    'tools/call',
    'tools/list',
    'initialize',
    'ping',
    'notifications/cancelled',
    '__proto__',
  );
  const message = fc.record(
    { id: either(1, 'x', null), method, params: fc.oneof(params, value), result: value, error: value },
    { requiredKeys: [] },
  );
  const numRuns = long ? 20_000 : 500;
  for (const each of fc.sample(message, { seed, numRuns })) await say(each);
  for (const bytes of fc.sample(fc.uint8Array(), { seed, numRuns }))
    await pour(Buffer.concat([bytes, Buffer.from('\n')]));
  const deep = `${'['.repeat(200_000)}${']'.repeat(200_000)}`;
  const call = `"jsonrpc":"2.0","method":"tools/call"`;
  for (const line of [
    'null',
    '1',
    '[]',
    '{',
    '\ufeff{}',
    deep,
    `{"id":${deep}}`,
    `{${call},"id":${deep}}`,
    `{${call},"id":2,"params":{"name":"write_file","arguments":{"path":${deep}}}}`,
    `{${call},"id":2,"params":{"name":"apply_changes","arguments":{"changes":[{"tool":"write_file","path":${deep}}]}}}`,
  ])
    await pour(`${line}\n`);
  await expectAlive();
  figure('lines of garbage on stdin', 2 * numRuns);
});

test('past messageValues, under a memory cap, the server answers that call and the next', async () => {
  const { pour, answerTo, expectAlive } = await rawServer();
  await pour(`{"jsonrpc":"2.0","id":7,"method":"ping","params":{"a":[${'{},'.repeat(20_000_000)}{}]}}\n`);
  expect((await answerTo(7)).error.message).toContain('[LIMIT]');
  await expectAlive();
});
