// Real drives and real permissions. Each test skips where the machine cannot provide them.
import { execFileSync, spawnSync } from 'node:child_process';
import {
  chmodSync,
  chownSync,
  cpSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { connect, fill, serve, serverPath, workspace } from '../support/server.ts';
import {
  append,
  batch,
  change,
  copy,
  everyKind,
  faults,
  move,
  plant,
  remove,
  send,
  test,
  undo,
  write,
} from './support.ts';

const succeeds = (command, ...args) => spawnSync(command, args).status === 0;
const isRoot = process.getuid?.() === 0;

function mountSmallDrive(folder) {
  mkdirSync(folder, { recursive: true });
  if (process.platform !== 'linux' || !succeeds('mount', '-t', 'tmpfs', '-o', 'size=256k', 'none', folder))
    return false;
  onTestFinished(() => void execFileSync('umount', ['--lazy', folder]));
  return true;
}

function fillUp(folder) {
  expect(() => writeFileSync(join(folder, 'ballast'), Buffer.alloc(300_000))).toThrow('ENOSPC');
  return () => rmSync(join(folder, 'ballast'));
}

test.for(['folder', 'home'])(
  'a full disk under the %s changes nothing, and the change works once there is room',
  async (which, { skip }) => {
    const space = workspace();
    if (!mountSmallDrive(space[which])) skip();
    plant(space.folder);
    const server = await serve(space);
    await change(space, server, write('first.txt'));
    const free = fillUp(space[which]);
    const before = space.tree();
    for (const call of [
      write('a.txt'),
      copy('d', 'n/d'),
      batch(move('d', 'g/d'), remove('b.txt'), write('b.txt')),
      everyKind,
    ]) {
      expect((await send(server, call)).code).toBe('DISK_FULL');
      expect(space.tree()).toEqual(before);
    }
    free();
    await change(space, server, everyKind);
  },
);

test('a read-only drive is read, and refuses every change', async ({ skip }) => {
  const space = workspace();
  if (!mountSmallDrive(space.folder)) skip();
  plant(space.folder);
  execFileSync('mount', ['-o', 'remount,ro', space.folder]);
  const server = await serve(space);
  for (const call of [write('a.txt'), write('new.txt'), remove('d'), move('a.txt', 'c.txt'), everyKind])
    expect((await send(server, call)).text).toMatch(/read-only drive/);
  expect(await server.ok('read_text_file', { path: 'a.txt' })).toBe('one\n');
  expect(readdirSync(join(space.home, 'changes'))).toEqual(['intent']);
});

test('exFAT, with no hard links and no case, takes changes and their undos', async ({ skip }) => {
  const space = workspace();
  const image = join(space.base, 'image');
  writeFileSync(image, '');
  truncateSync(image, 8 * 1024 * 1024);
  if (
    !succeeds('mkfs.exfat', image) ||
    !succeeds('mount', '-t', 'exfat-fuse', '-o', 'loop', image, space.folder)
  )
    skip();
  onTestFinished(() => void execFileSync('umount', ['--lazy', space.folder]));
  fill(space.folder, { 'readme.md': 'one', 'd/a.txt': 'two' });
  const server = await serve(space);
  const trees = [];
  const ids = [];
  for (const call of [
    move('readme.md', 'README.md'),
    append('README.md'),
    move('d', 'D'),
    batch(move('README.md', 'Readme.md'), copy('D', 'e'), write('e/a.txt'), remove('D')),
  ]) {
    trees.push(space.tree());
    ids.push(await change(space, server, call));
  }
  expect(Object.keys(trees[1])).toContain('README.md');
  expect(Object.keys(space.tree())).toEqual(['Readme.md', 'e/', 'e/a.txt']);
  const last = space.tree();
  expect((await send(server, batch(write('x.md'), write('X.md', 'other')))).code).toBe('ALREADY_EXISTS');
  await faults(space).kill({ only: '^rename .*new ', at: 1 }, move('Readme.md', 'READme.md'));
  await server.ok('create_directory', { path: 'e' });
  expect(space.tree()).toEqual(last);
  for (const id of ids.toReversed()) {
    await undo(space, id);
    expect(space.tree()).toEqual(trees.pop());
  }
});

/** Root passes every check of permission, so its servers run as nobody, from a copy that nobody can read. */
async function serveUnprivileged(space) {
  if (!isRoot) return serve(space);
  const program = join(space.base, 'program');
  cpSync(dirname(serverPath), program, { recursive: true, filter: (path) => !/rg$|cmaps$/.test(path) });
  const node = spawnSync('setpriv', ['--reuid=65534', process.execPath, '-v']).status === 0;
  if (!node) return undefined;
  mkdirSync(space.home);
  execFileSync('chown', ['-R', '65534:65534', space.base]);
  const args = [process.execPath, join(program, 'gatefold.cjs'), 'serve', space.folder, '--home', space.home];
  return connect(['--reuid=65534', '--regid=65534', '--groups=4242', ...args], { command: 'setpriv' });
}

function protect(path, mode) {
  const { mode: was } = statSync(path);
  chmodSync(path, mode);
  return () => chmodSync(path, was);
}

test("the system's permissions stop a change, with the path that is the cause", async ({ skip }) => {
  const space = workspace({
    'locked.txt': 'old',
    'shut/a.txt': 'old',
    'd/unreadable.txt': 'old',
    'b.txt': 'old',
  });
  const server = (await serveUnprivileged(space)) ?? skip();
  const before = space.tree();
  const restores = [
    ['locked.txt', 0o444],
    ['shut', 0o555],
    ['d/unreadable.txt', 0],
  ].map(([name, mode]) => protect(space.path(name), mode));
  for (const [call, named] of [
    [write('locked.txt'), 'locked.txt'],
    [move('b.txt', 'locked.txt', true), 'locked.txt'],
    [batch(write('b.txt'), write('shut/a.txt')), 'shut/a.txt'],
    [remove('shut/a.txt'), 'shut/a.txt'],
    [remove('d'), 'unreadable.txt'],
    [copy('d', 'e'), 'unreadable.txt'],
  ]) {
    expect(await send(server, call)).toMatchObject({
      code: 'PERMISSION',
      text: expect.stringContaining(named),
    });
  }
  for (const restore of restores) restore();
  expect(space.tree()).toEqual(before);

  protect(space.path('shut'), 0o555);
  await change(space, server, batch(copy('shut', 'twin'), remove('shut'), remove('twin')));
  expect(readdirSync(space.folder)).toEqual(['b.txt', 'd', 'locked.txt']);
});

test("another user's file is replaced only if it may be written, and keeps its group", async ({ skip }) => {
  const space = workspace({ 'shared.txt': 'old', 'theirs.txt': 'old' });
  const server = (isRoot && (await serveUnprivileged(space))) || skip();
  for (const name of ['shared.txt', 'theirs.txt']) chownSync(space.path(name), 4343, 4242);
  chmodSync(space.path('shared.txt'), 0o660);
  expect((await send(server, write('theirs.txt'))).code).toBe('PERMISSION');
  await change(space, server, write('shared.txt'));
  expect(statSync(space.path('shared.txt'))).toMatchObject({ gid: 4242, mode: 0o100660 });
});

test('with an unwritable home nothing is changed and nothing is shown, since neither could be logged', async ({
  skip,
}) => {
  const space = workspace({ 'a.txt': 'TOP SECRET' });
  const server = (await serveUnprivileged(space)) ?? skip();
  rmSync(space.home, { recursive: true, force: true });
  const restore = protect(space.base, 0o555);
  const answers = [
    await send(server, write('a.txt')),
    await server.call('read_text_file', { path: 'a.txt' }),
  ];
  restore();
  for (const answer of answers)
    expect(answer).toMatchObject({ code: 'PERMISSION', text: expect.stringContaining("Gatefold's") });
  expect(space.read('a.txt')).toBe('TOP SECRET');
  await change(space, server, write('a.txt'));
});
