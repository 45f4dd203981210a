import { chmodSync, chownSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect } from 'vitest';
import { History } from '../../src-server/changes/history.ts';
import { fill, serve, startServer, treeOf, workspace } from '../support/server.ts';
import { below } from './arbitrary-changes.ts';
import {
  append,
  batch,
  change,
  copy,
  edit,
  everyKind,
  mkdir,
  move,
  otherDrive,
  plant,
  remove,
  test,
  undo,
  write,
} from './support.ts';

const texts = (space) =>
  Object.fromEntries(Object.entries(space.tree()).map(([path, entry]) => [path, entry.slice(4)]));

test('every kind of change is undone exactly, and so is its undo', async () => {
  const server = await startServer();
  const history = new History(server.home);
  const kinds = [
    write('b.txt'),
    write('n/m/new.txt'),
    edit('d/run.sh', 'echo', 'exit'),
    append('d/link'),
    mkdir('n/m'),
    move('d', 'g/d'),
    move('a.txt', 'b.txt', true),
    move('d/link', 'link'),
    move('a.txt', 'A.txt'),
    copy('d', 'n/d'),
    copy('d/run.sh', 'b.txt', true),
    remove('b.txt'),
    remove('d/link'),
    remove('d'),
    everyKind,
  ];
  for (const [index, kind] of kinds.entries()) {
    plant(server.path(`${index}`));
    const before = server.tree();
    const id = await change(server, server, below(index, kind));
    const after = server.tree();
    const undoId = await undo(server, id);
    expect(server.tree()).toEqual(before);
    expect(server.log().at(-1)).toMatchObject({
      tool: 'undo',
      outcome: 'applied',
      changeId: undoId,
      undoes: [id],
    });
    expect(await history.describe(id)).toMatchObject({ undoneBy: undoId });
    expect(await undo(server, id)).toBeNull();
    await undo(server, undoId);
    expect(server.tree()).toEqual(after);
    expect(await history.describe(id)).toMatchObject({ undoneBy: null });
  }
});

test('a move across drives is undone, and a deleted file comes back with its time and owner', async ({
  skip,
}) => {
  const [space, other] = [workspace(), otherDrive() ?? skip()];
  plant(space.folder);
  utimesSync(space.path('d/run.sh'), 1e9, 1e9);
  if (process.getuid() === 0) for (const name of ['d', 'd/run.sh']) chownSync(space.path(name), 4343, 4242);
  const marks = () =>
    ['d', 'd/run.sh']
      .map((name) => statSync(space.path(name)))
      .map((stats) => [stats.uid, stats.gid, stats.isFile() && stats.mtimeMs]);
  const before = [space.tree(), marks()];
  const server = await serve(space, { args: [space.folder, other] });
  for (const call of [move('docs/d', join(other, 'd')), remove('docs/d')]) {
    await undo(space, await change(space, server, call));
    expect([space.tree(), marks()]).toEqual(before);
    expect(treeOf(other)).toEqual({});
  }
});

test('gatefold undo takes a change back, redoes it, and explains a conflict or a wrong id', async () => {
  const server = await startServer();
  plant(server.folder);
  const before = server.tree();
  const id = await change(server, server, everyKind);
  const after = server.tree();
  const undone = server.command('undo', id);
  expect([undone.status, server.tree()]).toEqual([0, before]);
  expect(server.command('undo', /gatefold undo (\w+)/.exec(undone.stdout)[1]).status).toBe(0);
  expect(server.tree()).toEqual(after);

  writeFileSync(server.path('n/copy/f.txt'), 'mine');
  expect(server.command('undo', id)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/n\/copy.*changed[^]*--on-conflict/),
  });
  expect(server.command('undo', id, '--on-conflict', 'skip').status).toBe(0);
  expect(texts(server)).toMatchObject({ 'a.txt': 'one\n', 'n/copy/f.txt': 'mine' });
  expect(server.command('undo', 'feed')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('No applied change'),
  });
});

const later = (files, gone) => (space) => {
  if (gone) rmSync(space.path(gone), { recursive: true });
  fill(space.folder, files);
};
const original = { 'd/': '', 'd/a.txt': 'old' };

test.for([
  ['changed', 'd/a.txt', write('d/a.txt'), later({ 'd/a.txt': 'NEW\n' }), original],
  ['missing', 'd/a.txt', write('d/a.txt'), later({}, 'd'), original],
  ['occupied', 'd/a.txt', remove('d/a.txt'), later({ 'd/a.txt': 'mine' }), original],
  ['occupied', 'd', remove('d/a.txt'), later({ d: 'mine' }, 'd'), original],
  ['occupied', 'd', batch(remove('d/a.txt'), remove('d')), later({ 'd/b.txt': 'mine' }), original],
  ['occupied', 'd/a.txt', move('d/a.txt', 'b.txt'), later({ 'd/a.txt': 'mine' }), original],
  ['missing', 'b.txt', move('d/a.txt', 'b.txt'), later({}, 'b.txt'), { 'd/': '' }],
  ['changed', 'e', copy('d', 'e'), later({ 'e/b.txt': 'mine' }), original],
])(
  'later work (%s at %s) is shown, and kept under each choice',
  async ([kind, path, call, work, overwritten]) => {
    const server = await startServer({ 'd/a.txt': 'old' });
    const history = new History(server.home);
    const changeId = await change(server, server, batch(write('other.txt'), ...(call.changes ?? [call])));
    work(server);
    const { 'other.txt': other, ...mine } = texts(server);

    expect((await history.preview({ kind: 'change', changeId }, 'refuse')).conflicts).toEqual([
      { kind, path: server.path(path) },
    ]);
    await expect(undo(server, changeId)).rejects.toMatchObject({ code: 'CONFLICT' });
    expect(texts(server)).toEqual({ 'other.txt': other, ...mine });
    const skipped = await undo(server, changeId, 'skip');
    expect(texts(server)).toMatchObject(mine);
    expect(texts(server)).not.toHaveProperty(['other.txt']);
    await undo(server, skipped);
    const id = await undo(server, changeId, 'overwrite');
    expect(texts(server)).toEqual(overwritten);
    await undo(server, id);
    expect(texts(server)).toEqual({ 'other.txt': other, ...mine });
  },
);

test('an undo keeps a mode that was set since, and a new folder that has been put to use', async () => {
  const server = await startServer({ 'a.txt': 'old' });
  const id = await change(server, server, batch(write('a.txt'), write('n/b.txt')));
  chmodSync(server.path('a.txt'), 0o600);
  fill(server.folder, { 'n/mine.txt': 'mine' });
  await undo(server, id);
  expect(texts(server)).toEqual({ 'a.txt': 'old', 'n/': '', 'n/mine.txt': 'mine' });
  expect(server.tree()['a.txt']).toBe('600 old');
});

test("a roll back previews and undoes one client's changes since a moment, and no other", async () => {
  const space = workspace({ 'a.txt': '', 'b.txt': '' });
  const [one, other] = await Promise.all(['one', 'other'].map((name) => serve(space, { name })));
  const history = new History(space.home);
  await change(space, one, append('a.txt', 'early '));
  await setTimeout(5);
  const request = { kind: 'rollback', client: 'one', since: new Date().toISOString() };
  for (const call of [append('a.txt', '1'), write('draft.txt'), append('a.txt', '2'), remove('draft.txt')])
    await change(space, one, call);
  await change(space, other, append('b.txt', 'theirs'));

  const preview = await history.preview(request, 'refuse');
  expect(preview).toMatchObject({ changes: 4, conflicts: [], undoable: true });
  expect(preview.operations).toMatchObject([
    { kind: 'modify', diff: { hunks: [{ lines: ['-early 12', '+early '] }] } },
  ]);
  expect(space.read('a.txt')).toBe('early 12');

  writeFileSync(space.path('a.txt'), 'after the preview');
  await expect(history.undo(request, 'overwrite', preview)).rejects.toThrow('since the preview');
  writeFileSync(space.path('a.txt'), 'early 12');
  await history.undo(request, 'refuse', await history.preview(request, 'refuse'));
  expect(texts(space)).toEqual({ 'a.txt': 'early ', 'b.txt': 'theirs' });
  expect((await history.preview(request, 'refuse')).changes).toBe(0);
});

test("a file's history follows it through moves, and any version can be restored", async () => {
  const server = await startServer({ 'd/a.txt': '1' });
  const history = new History(server.home);
  for (const call of [
    append('d/a.txt', '2'),
    move('d/a.txt', 'd/b.txt'),
    move('d', 'e'),
    append('e/b.txt', '3'),
  ])
    await change(server, server, call);
  const path = server.path('e/b.txt');
  const versions = await history.versionsOf(path);
  expect(versions.map(({ bytes, current }) => [bytes, current])).toEqual([
    [3, true],
    [2, false],
    [1, false],
  ]);

  writeFileSync(path, 'typed since');
  const request = { kind: 'restore', path, hash: versions[2].hash };
  expect((await history.preview(request, 'refuse')).operations[0].diff.hunks[0].lines).toEqual([
    '-typed since',
    '+1',
  ]);
  const id = await history.undo(request, 'refuse');
  expect(server.read('e/b.txt')).toBe('1');
  await undo(server, id);
  expect(server.read('e/b.txt')).toBe('typed since');

  await change(server, server, remove('e'));
  expect(await history.versionsOf(path)).toHaveLength(4);
  await history.undo(request, 'refuse');
  expect(texts(server)).toEqual({ 'e/': '', 'e/b.txt': '1' });
});

test('a kept version that is damaged or gone restores nothing', async () => {
  const server = await startServer({ 'a.txt': 'old' });
  const id = await change(server, server, batch(write('a.txt'), write('b.txt')));
  const after = server.tree();
  const version = join(server.home, 'versions', server.log().at(-1).hashes[0].before);
  writeFileSync(version, 'bad');
  await expect(undo(server, id)).rejects.toThrow('damaged');
  rmSync(version);
  await expect(undo(server, id)).rejects.toThrow('no longer kept');
  expect(server.tree()).toEqual(after);
  expect(readdirSync(join(server.home, 'changes'))).not.toContain('waiting');
});

test('a damaged version is written again when the same content is next kept', async () => {
  const server = await startServer();
  await change(server, server, write('a.txt', 'old'));
  writeFileSync(join(server.home, 'versions', server.log().at(-1).hashes[0].after), '\0\0\0');
  await undo(server, await change(server, server, remove('a.txt')));
  expect(server.read('a.txt')).toBe('old');
});
