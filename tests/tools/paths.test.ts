import { existsSync, mkdirSync, readdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, test } from 'vitest';
import { fill, serve, startServer, workspace } from '../support/server.ts';

const linux = test.runIf(process.platform === 'linux');
const posix = test.skipIf(process.platform === 'win32');

test('a path may be absolute, relative, from ~ or with backslashes, wherever the server was started', async () => {
  const space = workspace({ 'logs/today.txt': 'today' });
  const { ok } = await serve(space, { env: { HOME: space.outside, USERPROFILE: space.outside } });
  for (const path of [
    'logs/today.txt',
    './logs//today.txt',
    'logs\\today.txt',
    space.path('logs/today.txt'),
    '~/../docs/logs/today.txt',
    'x/../logs/today.txt',
  ]) {
    expect(await ok('read_text_file', { path }), path).toBe('today');
  }
});

test('a name is found through another kind of space, unless two are', async () => {
  const { ok, call, folder } = await startServer({ 'Screenshot 9.41\u202fAM.txt': 'shot' });
  expect(await ok('read_text_file', { path: 'Screenshot 9.41 AM.txt' })).toBe('shot');
  fill(folder, { 'Screenshot 9.41\u00a0AM.txt': 'other' });
  const { code, text } = await call('read_text_file', { path: 'Screenshot 9.41 AM.txt' });
  expect(code).toBe('AMBIGUOUS_PATH');
  expect(text).toContain('9.41\\u202fAM');
  expect(text).toContain('9.41\\u00a0AM');
  expect(await ok('read_text_file', { path: 'Screenshot 9.41\u00a0AM.txt' })).toBe('other');
});

test('a folder is found in another Unicode form, and gets no twin', async () => {
  const { ok, folder } = await startServer({ '\u30b7\u3099/a.txt': 'a' });
  expect(await ok('read_text_file', { path: '\u30b8/a.txt' })).toBe('a');
  await ok('write_file', { path: '\u30b8/b.txt', content: 'b' });
  await ok('create_directory', { path: '\u30b8' });
  expect(readdirSync(folder)).toEqual(['\u30b7\u3099']);
  expect(readdirSync(join(folder, '\u30b7\u3099'))).toEqual(['a.txt', 'b.txt']);
});

linux('every listed or found name can be handed back', async () => {
  const names = [
    'back\\slash.txt',
    '~/x.txt',
    ' lead.txt',
    '-rf',
    'a [1] (2) {3}*.txt',
    '%20.txt',
    'трек 🎵.txt',
    '__proto__',
    'x.asar',
  ];
  const { ok } = await startServer(Object.fromEntries(names.map((name) => [name, name])));
  const found = (await ok('search_files', {})).split('\n').filter((path) => path !== './~');
  expect((await Promise.all(found.map((path) => ok('read_text_file', { path })))).sort()).toEqual(
    names.toSorted(),
  );
});

posix('a folder that is a link works by both spellings, and one named ~old as it is', async () => {
  const space = workspace({ 'a.txt': 'a' });
  const [alias, old] = [join(space.base, 'alias'), join(space.base, '~old')];
  symlinkSync(space.folder, alias);
  fill(old, { 'b.txt': 'b' });
  const { ok } = await serve(space, { args: [alias, old] });
  expect(await ok('read_text_file', { path: join(alias, 'a.txt') })).toBe('a');
  expect(await ok('read_text_file', { path: space.path('a.txt') })).toBe('a');
  expect(await ok('search_files', { path: alias })).toBe(join(alias, 'a.txt'));
  expect(await ok('read_text_file', { path: '~old/b.txt' })).toBe('b');
});

test('paths outside are denied, and logged as denied', async () => {
  const { call, outside, log } = await startServer();
  const asked = [
    '..\\..\\Windows\\win.ini',
    'C:\\Windows\\win.ini',
    '/no-such-folder/passwd',
    join(outside, 'secret.txt'),
    '../docs-private/secret.txt',
  ];
  for (const path of asked) expect((await call('read_text_file', { path })).code, path).toBe('OUTSIDE');
  expect(log().map(({ outcome, paths }) => [outcome, paths[0]])).toEqual(
    asked.map((path) => ['denied', path]),
  );
});

posix('a write through a dangling link or a missing folder creates nothing outside', async () => {
  const { call, path, outside, base, tree } = await startServer();
  symlinkSync(join(outside, 'new.txt'), path('dangling'));
  expect((await call('write_file', { path: 'dangling', content: 'x' })).code).toBe('OUTSIDE');
  expect((await call('write_file', { path: 'new/../../x', content: 'x' })).code).toBe('OUTSIDE');
  expect(readdirSync(outside)).toEqual(['secret.txt']);
  expect(existsSync(join(base, 'x'))).toBe(false);
  expect(Object.keys(tree())).toEqual(['dangling']);
});

posix('links that stay inside work, and a loop is named', async () => {
  const { ok, call, path, read, tree } = await startServer({ 'real/a.txt': 'a' });
  symlinkSync('real', path('relative'));
  symlinkSync(path('real/a.txt'), path('absolute.txt'));
  symlinkSync('loop', path('loop'));
  expect(await ok('read_text_file', { path: 'relative/a.txt' })).toBe('a');
  await ok('write_file', { path: 'absolute.txt', content: 'b' });
  expect([read('real/a.txt'), tree()['absolute.txt']]).toEqual(['b', `-> ${path('real/a.txt')}`]);
  expect(await ok('list_directory')).toBe('[FILE] absolute.txt\n[FILE] loop\n[DIR] real\n[DIR] relative');
  expect((await call('read_text_file', { path: 'loop' })).text).toContain('loop of links');
});

test("with several folders, a relative path starts with a folder's unique name", async () => {
  const space = workspace({ 'a.txt': 'first', 'inner/': '' });
  const second = join(space.base, 'other', 'docs');
  fill(second, { 'a.txt': 'second' });
  const { ok, call } = await serve(space, { args: [space.folder, second, space.path('inner')] });
  expect(await ok('read_text_file', { path: 'docs/a.txt' })).toBe('first');
  expect(await ok('read_text_file', { path: 'docs-2/a.txt' })).toBe('second');
  expect((await call('read_text_file', { path: 'a.txt' })).text).toContain('"docs/a.txt" or "docs-2/a.txt"');
  expect(await ok('list_directory')).toBe('[DIR] docs\n[DIR] docs-2');
  expect(await ok('search_files', { pattern: '*.txt' })).toBe('docs-2/a.txt\ndocs/a.txt');
});

test('an unplugged folder stops nothing else, and works once it is back', async () => {
  const space = workspace({ 'a.txt': 'a' });
  const drive = join(space.base, 'drive');
  const { ok, call } = await serve(space, { args: [space.folder, drive] });
  expect(await ok('read_text_file', { path: 'docs/a.txt' })).toBe('a');
  expect((await call('write_file', { path: 'drive/b.txt', content: 'b' })).code).toBe('OFFLINE');
  expect(await ok('list_allowed_directories')).toMatch(/drive: auto.*offline/);
  expect(await ok('search_files')).toBe('docs/a.txt\n[Not searched: drive is offline.]');
  mkdirSync(drive);
  await ok('write_file', { path: 'drive/b.txt', content: 'b' });
  renameSync(drive, `${drive}-away`);
  expect((await call('read_text_file', { path: 'drive/b.txt' })).code).toBe('OFFLINE');
});

test('a folder that is slow to say that it is gone holds up one call only', async () => {
  const space = workspace({ 'a.txt': 'a' });
  const [share, preload] = [join(space.base, 'share'), join(space.base, 'dead-share.cjs')];
  writeFileSync(
    preload,
    `const fs = require('node:fs'), { native } = fs.realpathSync;
     fs.realpathSync.native = (path) => {
       if (/share.$/.test(path) && !fs.existsSync(path)) console.error('stalled'), Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
       return native(path);
     };`,
  );
  const { ok, call, stderr } = await serve(space, {
    args: [space.folder, share],
    node: ['--require', preload],
  });
  for (let count = 0; count < 5; count++)
    expect(await ok('read_text_file', { path: 'docs/a.txt' })).toBe('a');
  expect(stderr().match(/stalled/g)).toHaveLength(1);
  fill(share, { 'b.txt': 'b' });
  await expect
    .poll(async () => (await call('read_text_file', { path: 'share/b.txt' })).text, { timeout: 10_000 })
    .toBe('b');
});

test("a client's Roots add no access", async () => {
  const { client, call, outside } = await startServer({}, { capabilities: { roots: { listChanged: true } } });
  client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(outside).href }] }));
  await client.sendRootsListChanged();
  await client.ping();
  expect((await call('read_text_file', { path: join(outside, 'secret.txt') })).code).toBe('OUTSIDE');
});
