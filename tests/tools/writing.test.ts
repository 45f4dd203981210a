import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { continuation, serve, startServer, workspace } from '../support/server.ts';

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const edit = (path, oldText, newText, more = {}) => ({ path, edits: [{ oldText, newText }], ...more });

test("a write makes parent folders, and keeps a file's encoding", async () => {
  const { ok, call, read, path } = await startServer({
    bom: '\ufeffold',
    wide: utf16('old'),
    gbk: iconv.encode('你好', 'gbk'),
  });
  await ok('write_file', { path: 'a/b/c.txt', content: 'x\r\ny' });
  for (const name of ['bom', 'wide']) await ok('write_file', { path: name, content: 'né' });
  expect([read('a/b/c.txt'), read('bom'), readFileSync(path('wide'))]).toEqual([
    'x\r\ny',
    '\ufeffné',
    utf16('né'),
  ]);
  expect((await call('write_file', { path: 'gbk', content: 'x' })).code).toBe('ENCODING');
  expect((await call('write_file', { path: 'bom', content: 'x', overwrite: false })).code).toBe(
    'ALREADY_EXISTS',
  );
  expect((await call('write_file', { path: 'half', content: '\ud83d' })).code).toBe('NOT_TEXT');
});

test('no tool writes text to a document or a binary', async () => {
  const { call, tree } = await startServer({ 'contract.docx': 'PK', blob: Buffer.from([1, 0, 2]) });
  const before = tree();
  expect((await call('write_file', { path: 'contract.docx', content: 'x' })).text).toContain('"contract.md"');
  for (const path of ['contract.docx', 'new.PDF', 'photo.png', 'blob']) {
    for (const tool of ['write_file', 'append_file'])
      expect((await call(tool, { path, content: 'x' })).code, path).toBe('NOT_TEXT');
  }
  expect((await call('edit_file', edit('contract.docx', 'PK', 'x'))).code).toBe('NOT_TEXT');
  expect(tree()).toEqual(before);
});

test("an append follows the file's line ends and encoding", async () => {
  const { ok, read, path } = await startServer({ wide: utf16('a\r\n') });
  for (const name of ['wide', 'new']) await ok('append_file', { path: name, content: 'b\n' });
  expect([readFileSync(path('wide')), read('new')]).toEqual([utf16('a\r\nb\r\n'), 'b\n']);
});

test.skipIf(process.platform === 'win32')(
  'an edit keeps mode and mark, and a locked file is not replaced',
  async () => {
    const { ok, call, read, path } = await startServer({ 'run.sh': '\ufeffecho a', locked: 'a' });
    chmodSync(path('run.sh'), 0o755);
    chmodSync(path('locked'), 0o444);
    await ok('edit_file', edit('run.sh', 'a', 'b'));
    expect([read('run.sh'), statSync(path('run.sh')).mode & 0o777]).toEqual(['\ufeffecho b', 0o755]);
    expect((await call('edit_file', edit('locked', 'a', 'b'))).code).toBe('PERMISSION');
  },
);

test('an edit in another encoding loses nothing', async () => {
  const { ok, call, path } = await startServer({ ru: iconv.encode('привет мир', 'windows-1251') });
  await ok('edit_file', edit('ru', 'мир', 'дом', { encoding: 'windows-1251' }));
  expect((await call('edit_file', edit('ru', 'дом', '家', { encoding: 'windows-1251' }))).text).toContain(
    'It has no "家"',
  );
  expect(iconv.decode(readFileSync(path('ru')), 'windows-1251')).toBe('привет дом');
});

test('a preview changes nothing, and a failed edit takes the earlier ones with it', async () => {
  const { ok, call, read } = await startServer({ a: 'one\ntwo\n' });
  expect(await ok('edit_file', edit('a', 'two', '2', { dryRun: true }))).toContain('-two\n+2\n');
  const edits = [
    { oldText: 'one', newText: '1' },
    { oldText: 'three', newText: '3' },
  ];
  expect((await call('edit_file', { path: 'a', edits })).text).toContain('edit 2');
  expect(read('a')).toBe('one\ntwo\n');
});

test('changes of one file that arrive at once all land', async () => {
  const { ok, read } = await startServer({ a: 'one two', tally: '' });
  const appends = Array.from({ length: 100 }, () => ok('append_file', { path: 'tally', content: '|' }));
  await Promise.all([
    ok('edit_file', edit('a', 'one', '1')),
    ok('edit_file', edit('a', 'two', '2')),
    ...appends,
  ]);
  expect([read('a'), read('tally')]).toEqual(['1 2', '|'.repeat(100)]);
});

test('a move or copy replaces a file only with overwrite, and a folder never', async () => {
  const { ok, call, read } = await startServer({ a: 'a', b: 'b', 'x/1': '1', 'y/2': '2' });
  for (const tool of ['move_file', 'copy_file']) {
    expect((await call(tool, { source: 'a', destination: 'b' })).code).toBe('ALREADY_EXISTS');
    for (const source of ['a', 'x'])
      expect((await call(tool, { source, destination: 'y', overwrite: true })).code).toBe('ALREADY_EXISTS');
    expect((await call(tool, { source: 'x', destination: 'x/inner' })).code).toBe('INVALID_ARGUMENT');
  }
  await ok('move_file', { source: 'a', destination: 'b', overwrite: true });
  await ok('move_file', { source: 'b', destination: 'B' });
  expect(read('B')).toBe('a');
});

test('a path that ends with a separator never becomes a file', async () => {
  const { ok, call, read } = await startServer({ a: 'a', 'x/1': '1' });
  for (const path of ['Archive/', 'Archive\\']) {
    for (const tool of ['move_file', 'copy_file'])
      expect((await call(tool, { source: 'a', destination: path })).code).toBe('INVALID_PATH');
    expect((await call('write_file', { path, content: 'x' })).code).toBe('INVALID_PATH');
  }
  await ok('move_file', { source: 'x', destination: 'Archive/' });
  expect([read('a'), read('Archive/1')]).toEqual(['a', '1']);
});

test('a folder that is not empty is deleted only with recursive', async () => {
  const { ok, call, tree } = await startServer({ 'x/y/1': '1' });
  expect((await call('delete_file', { path: 'x' })).code).toBe('NOT_EMPTY');
  await ok('delete_file', { path: 'x', recursive: true });
  expect(tree()).toEqual({});
});

test('a batch builds on itself, and is one log record; if a part fails, none stays', async () => {
  const { ok, call, tree, read, log } = await startServer({ a: 'one' });
  const changes = [
    { tool: 'move_file', source: 'a', destination: 'x/a' },
    { tool: 'edit_file', ...edit('x/a', 'one', 'two') },
    { tool: 'copy_file', source: 'x', destination: 'y' },
    { tool: 'append_file', path: 'y/a', content: '!' },
    { tool: 'delete_file', path: 'x', recursive: true },
  ];
  const before = tree();
  expect((await call('apply_changes', { changes: [...changes, changes[0]] })).text).toContain(
    'Change 6 failed',
  );
  expect((await call('apply_changes', { changes: [{ ...changes[0], force: true }] })).code).toBe(
    'INVALID_ARGUMENT',
  );
  expect(tree()).toEqual(before);
  await ok('apply_changes', { changes });
  expect([Object.keys(tree()), read('y/a')]).toEqual([['y/', 'y/a'], 'two!']);
  expect(log().map(({ outcome }) => outcome)).toEqual(['failed', 'failed', 'applied']);
});

test('overwriting text that was not seen asks, even in auto', async () => {
  const { ok, call, path, read } = await startServer({ note: 'mine', long: 'line\n'.repeat(50_000) });
  await ok('read_text_file', { path: 'note' });
  writeFileSync(path('note'), 'mine, and more');
  await ok('edit_file', edit('note', 'mine', 'Mine'));
  await ok('move_file', { source: 'note', destination: 'moved' });
  expect((await call('write_file', { path: 'moved', content: 'x' })).text).toContain(
    'has changed since it was read',
  );
  await ok('read_text_file', { path: 'moved' });
  await ok('append_file', { path: 'moved', content: '.' });
  for (const content of ['x', 'y']) await ok('write_file', { path: 'moved', content });

  let { rest } = continuation(await ok('read_text_file', { path: 'long' }));
  expect((await call('write_file', { path: 'long', content: 'x' })).text).toContain('only a part');
  while (rest) ({ rest } = continuation(await ok('read_text_file', rest)));
  await ok('write_file', { path: 'long', content: 'x' });
  expect([read('moved'), read('long')]).toEqual(['y', 'x']);
});

test.each([
  [2, undefined, 'new'],
  [Infinity, 'PERMISSION', 'old'],
])(
  'a rename that another program blocks %d times is retried, and leaves no temporary file',
  async (times, code, content) => {
    const space = workspace({ a: 'old' });
    const holder = join(space.base, 'holder.cjs');
    writeFileSync(
      holder,
      `const fs = require('node:fs'), { renameSync } = fs; let left = ${times};
     fs.renameSync = (from, to) => { if (/[\\\\/]a$/.test(to) && left-- > 0) throw Object.assign(new Error(), { code: 'EPERM' }); renameSync(from, to); };`,
    );
    const { call } = await serve(space, { node: ['--require', holder] });
    expect((await call('write_file', { path: 'a', content: 'new' })).code).toBe(code);
    expect([Object.keys(space.tree()), space.read('a')]).toEqual([['a'], content]);
  },
);
