import { writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { startApprover } from '../support/approver.ts';
import { serve, startServer } from '../support/server.ts';

const flags = ['--access', 'ask'];

async function asking(files = {}, waitMs = undefined) {
  const server = await startServer(files, {
    flags,
    env: waitMs ? { GATEFOLD_APPROVAL_WAIT_MS: String(waitMs) } : {},
  });
  const approver = await startApprover(server.home);
  onTestFinished(() => approver.close());
  const outcomes = () =>
    server
      .log()
      .filter(({ effect }) => effect === 'change')
      .map(({ outcome }) => outcome);
  return { ...server, approver, outcomes };
}

/** The card that a call brings up, which is then denied. */
async function cardOf({ call, approver }, tool, input) {
  const answer = call(tool, input);
  const card = await approver.next();
  card.deny();
  await answer;
  return card.request;
}

test('an approval writes, and a denial gives the model the reason', async () => {
  const { call, approver, read, log } = await asking({ a: 'old\n' });
  const denied = call('write_file', { path: 'a', content: 'bad\n' });
  (await approver.next()).deny('Keep the tone formal');
  expect(await denied).toMatchObject({
    code: 'DENIED_BY_USER',
    text: expect.stringContaining('Keep the tone formal'),
  });
  const approved = call('write_file', { path: 'a', content: 'new\n' });
  const card = await approver.next();
  expect(card.request.operations).toMatchObject([
    { kind: 'modify', diff: { hunks: [{ lines: ['-old', '+new'] }] }, warnings: [] },
  ]);
  expect(read('a')).toBe('old\n');
  card.approve();
  expect([(await approved).isError, read('a')]).toEqual([undefined, 'new\n']);
  expect(log()).toMatchObject([
    { outcome: 'denied', decision: 'denied', client: 'test' },
    { outcome: 'applied', decision: 'approved', changeId: card.request.id },
  ]);
});

test('a card warns of what is easy to miss', async () => {
  const server = await asking({ long: 'line\n'.repeat(900), crlf: 'a\r\nb\r\n', 'x/y/1': '12345' });
  const warnings = async (path, content) =>
    (await cardOf(server, 'write_file', { path, content })).operations[0].warnings;
  expect(await warnings('long', 'one line\n')).toEqual(['mostly-removed']);
  expect(await warnings('crlf', 'a\nb\n')).toEqual(['line-ends']);
  expect(await warnings('new', 'pay \u202e001')).toEqual(['invisible-characters']);
  expect(await warnings('new', 'family 👨‍👩‍👧 ❤️\r\n')).toEqual([]);
  expect(await warnings('AGENTS.md', 'x')).toEqual(['guarded']);
  const deletion = await cardOf(server, 'delete_file', { path: 'x', recursive: true });
  expect(deletion).toMatchObject({
    operations: [{ contents: { files: 1, folders: 1, bytes: 5 } }],
    undoUntil: expect.any(String),
  });
});

test('sorting 400 downloads is one card and one log record', async () => {
  const names = Array.from({ length: 400 }, (_, index) => `file ${index}.${['pdf', 'jpg'][index % 2]}`);
  const { ok, approver, tree, outcomes } = await asking(
    Object.fromEntries(names.map((name) => [name, name])),
  );
  const sorting = ok('apply_changes', {
    changes: names.map((name) => ({
      tool: 'move_file',
      source: name,
      destination: `${name.slice(-3)}/${name}`,
    })),
  });
  const card = await approver.next();
  expect(card.request.operations).toHaveLength(400);
  card.approve();
  await sorting;
  expect(Object.keys(tree()).filter((path) => /^(pdf|jpg)\/./.test(path))).toHaveLength(400);
  expect([approver.cards.length, outcomes()]).toEqual([1, ['applied']]);
});

test('a slow approval answers "waiting"; a retry joins it until the outcome is delivered', async () => {
  const { ok, approver, read, outcomes } = await asking({ a: '' }, 300);
  const append = () => ok('append_file', { path: 'a', content: 'x' });
  const first = append();
  const card = await approver.next();
  const { id } = card.request;
  expect(await first).toMatch(new RegExp(`${id} is (waiting for approval, nothing written yet|still being)`));
  expect(await append()).toContain('waiting for approval, nothing written yet');
  expect(await ok('get_change_status', { id })).toContain('waiting for approval');
  card.approve();
  await expect.poll(() => outcomes().at(-1), { timeout: 10_000 }).toBe('applied');
  expect(await append()).toBe('Successfully appended to a');
  expect(await ok('get_change_status', { id })).toBe('Successfully appended to a');
  expect([read('a'), approver.cards.length, outcomes()]).toEqual([
    'x',
    1,
    ['waiting', 'waiting', 'applied', 'ok'],
  ]);
  await append();
  expect((await approver.next()).request.id).not.toBe(id);
});

test('a different change to the same file is planned once the first is decided', async () => {
  const { ok, approver, read } = await asking();
  const calls = [
    ok('write_file', { path: 'new/a', content: 'one\n' }),
    ok('edit_file', { path: 'new/a', edits: [{ oldText: 'one', newText: 'two' }] }),
    ok('write_file', { path: 'new/b', content: 'b' }),
  ];
  const [write, other] = [await approver.next(), await approver.next()];
  expect(other.request.operations[0].path).toMatch(/b$/);
  write.approve();
  const edit = await approver.next();
  expect(edit.request.operations[0].diff.hunks[0].lines).toEqual(['-one', '+two']);
  for (const card of [edit, other]) card.approve();
  await Promise.all(calls);
  expect([read('new/a'), read('new/b')]).toEqual(['two\n', 'b']);
});

test('cancelling the writing call withdraws it; cancelling a status call does not', async () => {
  const { call, ok, approver, tree, outcomes } = await asking({}, 1500);
  const cancel = new AbortController();
  const cancelled = call('write_file', { path: 'a', content: 'a' }, { signal: cancel.signal }).catch(
    () => {},
  );
  const first = await approver.next();
  cancel.abort();
  await Promise.all([cancelled, first.withdrawn]);
  first.approve();

  await ok('write_file', { path: 'b', content: 'b' });
  const second = await approver.next();
  await call('get_change_status', { id: second.request.id }, { signal: AbortSignal.timeout(50) }).catch(
    () => {},
  );
  second.approve();
  await expect.poll(outcomes, { timeout: 10_000 }).toEqual(['cancelled', 'waiting', 'applied']);
  expect(Object.keys(tree())).toEqual(['b']);
});

test('a client that quits takes its card and its server with it', async () => {
  const { call, client, approver, pid, tree, outcomes } = await asking();
  const lost = call('write_file', { path: 'a', content: 'a' }).catch(() => {});
  const card = await approver.next();
  await Promise.all([client.close(), card.withdrawn, lost]);
  await expect.poll(outcomes, { timeout: 10_000 }).toEqual(['cancelled']);
  await expect
    .poll(
      () =>
        Promise.resolve()
          .then(() => process.kill(pid, 0))
          .catch(() => false),
      { timeout: 10_000 },
    )
    .toBe(false);
  expect(tree()).toEqual({});
});

test.each([
  ['write_file', { path: 'x/a', content: 'theirs' }],
  ['edit_file', { path: 'x/a', edits: [{ oldText: 'old', newText: 'theirs' }] }],
  ['delete_file', { path: 'x', recursive: true }],
  ['move_file', { source: 'x/a', destination: 'b' }],
  ['copy_file', { source: 'x', destination: 'y' }],
])('%s of a file that changed under its card is a conflict', async (tool, input) => {
  const { call, approver, path, tree, outcomes } = await asking({ 'x/a': 'old' });
  const answer = call(tool, input);
  const card = await approver.next();
  writeFileSync(path('x/a'), 'typed meanwhile');
  const typed = tree();
  card.approve();
  expect([(await answer).code, tree(), outcomes()]).toEqual(['CONFLICT', typed, ['conflict']]);
});

test('policy is checked again after the approval', async () => {
  const { call, approver, settings, tree } = await asking();
  const answer = call('write_file', { path: 'a', content: 'a' });
  const card = await approver.next();
  settings({ paused: true });
  card.approve();
  expect([(await answer).code, tree()]).toEqual(['PAUSED', {}]);
});

test("an open card holds up no other client's change, and its id is its own connection's", async () => {
  const first = await asking();
  const second = await serve(first, { name: 'other' });
  const waiting = first.ok('write_file', { path: 'a', content: 'a' });
  const card = await first.approver.next();
  await second.ok('write_file', { path: 'b', content: 'b' });
  expect((await second.call('get_change_status', { id: card.request.id })).code).toBe('NOT_FOUND');
  card.approve();
  await waiting;
  expect(
    first
      .log()
      .filter(({ outcome }) => outcome === 'applied')
      .map(({ client }) => client),
  ).toEqual(['other', 'test']);
});
