import { symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { startApprover } from '../support/approver.ts';
import { fill, serve, serverPath, startServer, workspace } from '../support/server.ts';

const posix = test.skipIf(process.platform === 'win32');

test('hidden files are in no listing, and the answer is the same whether or not they exist', async () => {
  const files = {
    '.env': 'S',
    '.env.local': 'S',
    '.env.example': 'E',
    'a/.ssh/config': 'S',
    'a/ID_RSA': 'S',
    'a/.docker/config.json': 'S',
    'v.kdbx': 'S',
  };
  const { ok, call } = await startServer(files);
  expect(await ok('search_files')).toBe('.env.example\na\na/.docker');
  expect(await ok('list_directory', { max_depth: 5 })).toBe('[FILE] .env.example\n[DIR] a\n[DIR] a/.docker');
  for (const path of [
    '.env',
    '.ENV',
    'b/.env',
    'a/.ssh/config',
    'a/.ssh/none/deeper',
    'a/.\u017fsh/x',
    '.env/x',
    'a/.docker/config.json',
  ]) {
    expect((await call('read_text_file', { path })).text, path).toContain('hidden by a rule');
    expect((await call('write_file', { path, content: 'x' })).code, path).toBe('HIDDEN');
  }
});

posix('a link leads to no hidden file, and is not listed', async () => {
  const { ok, call, path } = await startServer({ '.ssh/config': 'S' });
  symlinkSync('.ssh', path('keys'));
  expect((await call('read_text_file', { path: 'keys/config' })).code).toBe('HIDDEN');
  expect(await ok('list_directory')).toBe('');
});

test('a move carries hidden files along, a copy skips them and a delete refuses', async () => {
  const { ok, call, tree } = await startServer({
    'app/.env': 'S',
    'app/a.txt': 'a',
    'app/.docker/config.json': 'S',
  });
  expect(await ok('copy_file', { source: 'app', destination: 'copy' })).toContain('Skipped: 2 hidden');
  expect((await call('delete_file', { path: 'app', recursive: true })).code).toBe('HIDDEN');
  expect((await call('move_file', { source: 'app/.docker', destination: 'plain' })).code).toBe('HIDDEN');
  await ok('move_file', { source: 'app', destination: 'moved' });
  expect(Object.keys(tree())).toEqual([
    'copy/',
    'copy/.docker/',
    'copy/a.txt',
    'moved/',
    'moved/.docker/',
    'moved/.docker/config.json',
    'moved/.env',
    'moved/a.txt',
  ]);
});

test('a setting holds from the next call', async () => {
  const space = workspace({ 'a.txt': 'a', 'tax/2026/b.txt': 'b' });
  const { ok, call } = await serve(space, { args: [] });
  const read = async (path) => (await call('read_text_file', { path })).code;
  expect((await call('list_allowed_directories')).text).toContain('Add folder');
  const folders = [{ path: space.folder, access: 'auto' }];
  space.settings({ folders });
  expect(await ok('read_text_file', { path: 'tax/2026/b.txt' })).toBe('b');
  space.settings({ folders: [{ ...folders[0], hidden: ['tax/2026'] }] });
  expect(await read('tax/2026/b.txt')).toBe('HIDDEN');
  expect(await ok('list_directory', { path: 'tax' })).toBe('');
  expect((await call('move_file', { source: 'tax', destination: 'open' })).code).toBe('HIDDEN');
  space.settings({ folders, hiddenPatterns: ['A.*'] });
  expect(await read('a.txt')).toBe('HIDDEN');
  space.settings({ folders, paused: true });
  expect(await read('a.txt')).toBe('PAUSED');
  fill(space.home, { 'settings.json': '{"format":1,' });
  expect(await read('a.txt')).toBe('SETTINGS_UNREADABLE');
  expect(space.log().filter(({ outcome }) => outcome === 'denied')).toHaveLength(6);
});

test('the innermost folder decides, and a move is judged on all that it holds', async () => {
  const space = workspace({ 'a/locked/x.txt': 'x', 'a/locked/open/': '' });
  const levels = { '': 'auto', 'a/locked': 'read-only', 'a/locked/open': 'auto' };
  space.settings({
    folders: Object.entries(levels).map(([name, access]) => ({ path: space.path(name), access })),
  });
  const { ok, call } = await serve(space, { args: [] });
  await ok('write_file', { path: 'a/locked/open/y.txt', content: 'y' });
  for (const [tool, input] of [
    ['write_file', { path: 'a/locked/x.txt', content: 'x' }],
    ['move_file', { source: 'a', destination: 'b' }],
    ['delete_file', { path: 'a', recursive: true }],
    ['delete_file', { path: '.', recursive: true }],
    ['copy_file', { source: 'a/locked/x.txt', destination: 'a/locked/y.txt' }],
  ]) {
    expect((await call(tool, input)).code, tool).toBe('NOT_ALLOWED');
  }
  expect(
    await ok('edit_file', { path: 'a/locked/x.txt', edits: [{ oldText: 'x', newText: 'z' }], dryRun: true }),
  ).toContain('+z');
});

test('arguments narrow what the settings allow, and never widen it', async () => {
  const space = workspace({ 'sub/': '' });
  const write = async (args, path) =>
    (await (await serve(space, { args })).call('write_file', { path, content: 'x' })).code;
  space.settings({ folders: [{ path: space.folder, access: 'read-only' }] });
  expect(await write([space.path('sub'), '--access', 'auto'], 'a.md')).toBe('NOT_ALLOWED');
  space.settings({ folders: [{ path: space.folder, access: 'ask' }] });
  expect(await write([space.folder, '--access', 'notes'], 'a.md')).toBe('NOBODY_TO_ASK');
  expect(await write(['--access', 'auto'], 'a.md')).toBe('NOBODY_TO_ASK');
  space.settings({ folders: [{ path: space.folder, access: 'auto' }] });
  expect(await write(['--access', 'read-only'], 'a.md')).toBe('NOT_ALLOWED');
  expect(Object.keys(space.tree())).toEqual(['sub/']);
});

test('the notes level creates new Markdown files and their folders, and nothing else', async () => {
  const { ok, call, tree } = await startServer({ 'old.md': 'old' }, { flags: ['--access', 'notes'] });
  await ok('write_file', { path: 'new/idea.md', content: 'x' });
  for (const [tool, input] of [
    ['write_file', { path: 'old.md', content: 'x' }],
    ['append_file', { path: 'old.md', content: 'x' }],
    ['write_file', { path: 'a.txt', content: 'x' }],
    ['create_directory', { path: 'empty' }],
    ['move_file', { source: 'old.md', destination: 'b.md' }],
    ['delete_file', { path: 'old.md' }],
  ]) {
    expect((await call(tool, input)).code, tool).toBe('NOT_ALLOWED');
  }
  expect(Object.keys(tree())).toEqual(['new/', 'new/idea.md', 'old.md']);
});

test('a guarded file asks even in auto, and is refused with the reason where nobody can be asked', async () => {
  const { call, home, tree } = await startServer({
    '.git/config': 'c',
    'draft/workflows/ci.yml': 'x',
    'note.md': 'n',
  });
  const before = tree();
  for (const [tool, input] of [
    ['move_file', { source: '.git', destination: 'tmp' }],
    ['move_file', { source: 'draft', destination: '.github' }],
    ['copy_file', { source: 'note.md', destination: 'sub/claude.MD' }],
    ['write_file', { path: '.git/hooks/pre-commit', content: 'x' }],
  ]) {
    const { code, text } = await call(tool, input);
    expect([code, text.includes('is guarded')], text).toEqual(['NOBODY_TO_ASK', true]);
  }
  const approver = await startApprover(home);
  const moving = call('move_file', { source: '.git', destination: 'tmp' });
  const card = await approver.next();
  expect(card.request).toMatchObject({
    reasons: [{ kind: 'guarded' }],
    operations: [{ kind: 'move', warnings: ['guarded'] }],
  });
  card.grant();
  expect((await moving).code).toBe('DENIED_BY_USER');
  expect(tree()).toEqual(before);
  await approver.close();
});

posix('a guarded name stays guarded when it is a link', async () => {
  const { call, path } = await startServer({ 'README.md': 'r' });
  symlinkSync('README.md', path('CLAUDE.md'));
  expect((await call('write_file', { path: 'CLAUDE.md', content: 'x' })).code).toBe('NOBODY_TO_ASK');
});

test("Gatefold's home, its program and clients' configs are out of reach", async () => {
  const space = workspace();
  const user = join(space.base, 'user');
  fill(user, { '.cursor/mcp.json': '{}', '.cursor/notes.txt': 'n' });
  const home = space.path('state');
  const checkout = dirname(dirname(dirname(serverPath)));
  const { ok, call } = await serve(
    { ...space, home },
    { args: [space.folder, join(user, '.cursor'), checkout], env: { HOME: user, USERPROFILE: user } },
  );
  expect(await ok('list_directory', { path: space.folder })).toBe('');
  expect(await ok('list_directory', { path: join(user, '.cursor') })).toBe('[FILE] notes.txt');
  for (const path of [join(home, 'settings.json'), join(user, '.cursor/mcp.json'), serverPath]) {
    expect((await call('read_text_file', { path })).code, path).toBe('HIDDEN');
  }
});
