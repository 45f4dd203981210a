import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { continuation, serve, startServer, workspace } from '../support/server.ts';

const many = (count, name) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [name(String(index).padStart(4, '0')), '']));
const project = {
  'src/main.py': 'm',
  'src/deep/Util.PY': 'uu',
  'node_modules/x/i.py': '',
  'Report (1).pdf': '',
  '.config/a.py': '',
};

test('a listing goes as deep as asked', async () => {
  const { ok } = await startServer(project);
  expect(await ok('list_directory', { path: 'src', max_depth: 2 })).toBe(
    '[DIR] deep\n[FILE] deep/Util.PY\n[FILE] main.py',
  );
});

test('a long listing is paged to its end', async () => {
  const files = many(1500, (number) => `${number}${'x'.repeat(100)}`);
  const { ok } = await startServer(files);
  for (const tool of ['list_directory', 'list_directory_with_sizes', 'search_files']) {
    const seen = [];
    let pages = 0;
    for (let rest = { path: '.' }; rest; pages++) {
      const page = continuation(await ok(tool, rest));
      seen.push(...page.shown.match(/\d{4}x+/g));
      rest = page.rest;
    }
    expect([seen, pages], tool).toEqual([Object.keys(files), 2]);
  }
});

test('a large tree is cut breadth first, stays JSON, and marks its cuts', async () => {
  const { ok } = await startServer(many(3000, (number) => `d${number.slice(0, 2)}/inner/file-${number}.txt`));
  const text = await ok('directory_tree', { path: '.' });
  const tree = JSON.parse(text);
  expect(text.length).toBeLessThan(101_000);
  expect(tree.filter(({ type }) => type === 'directory').map(({ children }) => children[0].name)).toEqual(
    Array(30).fill('inner'),
  );
  expect(tree[0].children[0]).toEqual({
    name: 'inner',
    type: 'directory',
    children: expect.objectContaining({ length: 100 }),
  });
  expect(tree[29].children[0]).toMatchObject({ children: [], truncated: true });
  expect(tree.at(-1)).toMatchObject({ type: 'cut', name: expect.stringContaining('directory_tree') });
  expect(JSON.parse(await ok('directory_tree', { path: 'd00', max_depth: 1 }))).toEqual([
    { name: 'inner', type: 'directory', children: [], truncated: true },
  ]);
});

test('search_files takes globs, parts of names, and the tutorial spellings', async () => {
  const { ok, call } = await startServer(project);
  const found = async (input) => (await ok('search_files', input)).split('\n');
  expect(await found({ pattern: '*.py', excludePatterns: ['node_modules'] })).toEqual([
    '.config/a.py',
    'src/main.py',
  ]);
  expect(await found({ pattern: 'src/*.{py,js}' })).toEqual(['src/main.py']);
  expect(await found({ query: 'util' })).toEqual(['src/deep/Util.PY']);
  expect(await found({ pattern: 'Report (1).*' })).toEqual(['Report (1).pdf']);
  expect(await found({ directory: 'src', file_pattern: '*.py', query: null })).toEqual(['src/main.py']);
  expect(await found({ root: 'src', query: 'nothing' })).toEqual(['No matches found']);
  expect(await ok('search_files', { pattern: '*.py', max_results: 1 })).toContain('1 of 3 matches');
  expect((await call('search_files', { pattern: `${'*a'.repeat(30)}b` })).code).toBe('INVALID_ARGUMENT');
  expect((await call('search_files', { path: 'src', root: '.' })).code).toBe('INVALID_ARGUMENT');
});

test.skipIf(process.platform === 'win32')(
  'file info has ISO dates, a readable size and the mode in letters',
  async () => {
    const { ok, path } = await startServer({ a: 'x'.repeat(2048) });
    chmodSync(path('a'), 0o640);
    expect(await ok('get_file_info', { path: 'a' })).toMatch(
      /^size: 2048\ncreated: \d{4}-.*Z\n[^]*permissions: 640\nmode: -rw-r-----\nreadableSize: 2.00 KB$/,
    );
  },
);

test('a folder that answers slowly gives partial results at the deadline, and other calls are served meanwhile', async () => {
  const space = workspace({ 'top.txt': 'top', ...many(200, (number) => `${number}/a.txt`) });
  // Each listing takes 100 ms, and the server's clock runs ten times as fast.
  const slowDrive = join(space.base, 'slow-drive.cjs');
  writeFileSync(
    slowDrive,
    `const fs = require('node:fs'), { readdirSync } = fs, { readdir } = fs.promises, now = performance.now.bind(performance);
     performance.now = () => now() * 10;
     fs.readdirSync = (...all) => (Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100), readdirSync(...all));
     fs.promises.readdir = async (...all) => (await new Promise((done) => setTimeout(done, 100)), readdir(...all));`,
  );
  const { ok } = await serve(space, { node: ['--require', slowDrive] });
  let searching = true;
  const search = ok('search_files', { pattern: '*.txt' }).finally(() => (searching = false));
  for (let count = 0; count < 25; count++)
    expect(await ok('read_text_file', { path: 'top.txt' })).toBe('top');
  expect(searching).toBe(true);
  expect(await search).toMatch(/top\.txt\n\[Partial: stopped at the time limit/);
});
