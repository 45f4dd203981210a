import { readdirSync, readFileSync, renameSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { History } from '../../src-server/changes/history.ts';
import { startApprover } from '../support/approver.ts';
import { fill, serve, workspace } from '../support/server.ts';
import { batch, change, copy, recover, remove, send, test, undo, write } from './support.ts';

const dayMs = 24 * 60 * 60 * 1000;
const kept = (space) => readdirSync(join(space.home, 'versions')).filter((name) => name !== 'usage');

/** Moves the newest day of the journal into the past. */
function age(space, days) {
  const folder = join(space.home, 'changes');
  const newest = join(
    folder,
    readdirSync(folder).findLast((name) => name.endsWith('.jsonl')),
  );
  const time = new Date(Date.now() - days * dayMs).toISOString();
  writeFileSync(newest, readFileSync(newest, 'utf8').replace(/"time":"[^"]*"/g, `"time":"${time}"`));
  renameSync(newest, join(folder, `${time.slice(0, 10)}.jsonl`));
}

/** Four files of 1,000 bytes, `a` to `d`. */
async function start(settings = {}, flags = []) {
  const space = workspace(Object.fromEntries([...'abcd'].map((name) => [name, name.repeat(1000)])));
  space.settings(settings);
  await recover(space);
  const server = await serve(space, { args: [space.folder, ...flags] });
  const removeAt = async (name, days) => {
    const id = await change(space, server, remove(name));
    age(space, days);
    return id;
  };
  return { ...space, ...server, removeAt, history: new History(space.home) };
}

async function approverFor(space) {
  const approver = await startApprover(space.home);
  onTestFinished(approver.close);
  return approver;
}

test('a content is stored once, privately, and counts once in the usage', async () => {
  const server = await start();
  await change(server, server, batch(copy('a', 'twin'), remove('a'), remove('twin')));
  fill(server.folder, {
    again: 'a'.repeat(1000),
    large: Buffer.alloc(3_000_000),
    twin: Buffer.alloc(3_000_000),
  });
  const before = server.tree();
  const id = await change(server, server, batch(remove('again'), remove('large'), remove('twin')));
  expect([kept(server).length, server.history.usage()]).toEqual([2, 3_001_000]);
  const modes = ['versions', 'changes', `versions/${kept(server)[0]}`].map(
    (name) => statSync(join(server.home, name)).mode & 0o77,
  );
  expect(modes).toEqual([0, 0, 0]);
  await undo(server, id);
  expect(server.tree()).toEqual(before);

  await server.history.purge();
  expect([kept(server), server.history.usage(), await server.history.describe(id)]).toEqual([[], 0, null]);
  expect(server.tree()).toEqual(before);
});

test('a server with no app drops what is over 30 days old, but not a content that a newer change needs', async () => {
  const server = await start();
  await change(server, server, copy('b', 'twin'));
  const expired = await server.removeAt('a', 32);
  await server.removeAt('twin', 33);
  const recent = await server.removeAt('b', 29);
  const { undoUntil } = await server.history.describe(recent);
  expect(Math.round((Date.parse(undoUntil) - Date.now()) / dayMs)).toBe(1);
  utimesSync(join(server.home, 'last-upkeep'), 0, 0);
  await serve(server);
  await expect.poll(() => server.history.usage(), { timeout: 30_000 }).toBe(1000);
  expect(kept(server)).toHaveLength(1);
  await expect(undo(server, expired)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await undo(server, recent);
  expect(server.read('b')).toBe('b'.repeat(1000));
});

test('to make room the oldest versions go, but none under seven days old: then the change always asks', async () => {
  const server = await start({ versions: { bytes: 2500 } });
  const oldest = await server.removeAt('a', 9);
  const young = await server.removeAt('b', 6);
  await change(server, server, remove('c'));
  expect([await server.history.describe(oldest), server.history.usage()]).toEqual([null, 2000]);

  expect(await send(server, remove('d'))).toMatchObject({
    code: 'NOBODY_TO_ASK',
    text: expect.stringContaining('cannot be undone'),
  });
  const approver = await approverFor(server);
  const removal = change(server, server, remove('d'));
  const card = await approver.next();
  expect(card.request).toMatchObject({ reasons: [{ kind: 'cannot-undo' }], undoUntil: null });
  card.approve();
  const lost = await removal;
  expect(await server.history.describe(lost)).toMatchObject({ undoUntil: null });
  await expect(undo(server, lost)).rejects.toThrow('cannot be undone');

  server.settings({ versions: { bytes: 1 } });
  await recover(server);
  await undo(server, young);
  expect(server.read('b')).toBe('b'.repeat(1000));
});

test('an undo or restore does not replace later work that it cannot keep', async () => {
  const server = await start({ versions: { bytes: 2500 } });
  const id = await change(server, server, write('a'));
  writeFileSync(server.path('a'), 'mine'.repeat(1000));
  const restore = { kind: 'restore', path: server.path('a'), hash: server.log().at(-1).hashes[0].before };
  await expect(undo(server, id, 'overwrite')).rejects.toMatchObject({ code: 'LIMIT' });
  await expect(server.history.undo(restore, 'refuse')).rejects.toMatchObject({ code: 'LIMIT' });
  expect(await server.history.preview(restore, 'refuse')).toMatchObject({ undoable: false });
  expect(server.read('a')).toBe('mine'.repeat(1000));
});

const braked = { code: 'NOBODY_TO_ASK', text: expect.stringContaining('brake') };

test('by default the brake lets 200 files go within an hour, across servers', async () => {
  const server = await start();
  fill(server.folder, Object.fromEntries(Array.from({ length: 199 }, (_, index) => [`many/${index}`, ''])));
  await change(server, server, remove('many'));
  await change(server, server, write('a'));
  const other = await serve(server);
  expect(await send(other, write('b'))).toMatchObject(braked);
  expect(await send(server, remove('b'))).toMatchObject(braked);
  for (const harmless of [write('a', 'again'), write('new'), copy('b', 'twin')])
    await change(server, other, harmless);
  age(server, 1.01 / 24);
  await change(server, await serve(server), remove('b'));
});

test('the brake counts the bytes that are written, replaced or deleted', async () => {
  const server = await start({}, ['--brake-bytes', '2500']);
  await change(server, server, remove('a'));
  await change(server, server, write('b', 'short'));
  for (const call of [copy('c', 'twin'), write('new', 'x'.repeat(501))])
    expect(await send(server, call)).toMatchObject(braked);
  await change(server, server, write('new', 'x'.repeat(500)));
});

test("a flag loosens the brake, but not in the settings' folders", async () => {
  const server = await start({ brake: { files: 1 } }, ['--brake-files', '10']);
  await change(server, server, batch(remove('a'), remove('b')));
  server.settings({ brake: { files: 1 }, folders: [{ path: server.folder, access: 'auto' }] });
  expect(await send(server, remove('c'))).toMatchObject(braked);
});

test('what a grant lets through counts for the brake, which no grant answers; what the user approves does not', async () => {
  const server = await start({ brake: { files: 1 } }, ['--access', 'ask']);
  const approver = await approverFor(server);
  for (const [name, decide, reasons, code] of [
    ['a', 'approve', []],
    ['b', 'grant', []],
    ['c', 'grant', [{ kind: 'brake' }], 'DENIED_BY_USER'],
    ['c', 'approve', [{ kind: 'brake' }]],
  ]) {
    const answer = send(server, remove(name));
    const card = await approver.next();
    card[decide]();
    expect([card.request.reasons, (await answer).code]).toEqual([reasons, code]);
  }
});

test('an approval covers only the bytes that were shown, under the rules that hold when it is given', async () => {
  const server = await start({}, ['--access', 'ask']);
  const approver = await approverFor(server);
  const approveAfter = async (meanwhile) => {
    const answer = send(server, write('a'));
    const card = await approver.next();
    meanwhile();
    card.approve();
    return (await answer).code;
  };
  expect(await approveAfter(() => writeFileSync(server.path('a'), 'mine'))).toBe('CONFLICT');
  expect(await approveAfter(() => server.settings({ paused: true }))).toBe('PAUSED');
  expect(server.read('a')).toBe('mine');
});

test('a file that was read in part, or has changed since, is not overwritten unasked, wherever it has moved', async () => {
  const server = await start();
  fill(server.folder, { 'n/e': 'one\ntwo\n' });
  await server.ok('read_text_file', { path: 'n/e', head: 1 });
  await server.ok('move_file', { source: 'n', destination: 'm' });
  expect((await send(server, write('m/e'))).text).toContain('only a part');
  await server.ok('read_text_file', { path: 'a' });
  writeFileSync(server.path('a'), 'mine');
  expect((await send(server, write('a'))).text).toContain('changed since it was read');
});
