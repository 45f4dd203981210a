import { writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { pdf, saved } from '../documents/made-files.ts';
import { continuation, fill, serve, startServer, workspace } from '../support/server.ts';

/** An answer without its notes. */
const hits = (text) => text.split('\n').filter((line) => !/^\[|^No matches found$/.test(line));

async function searcher(files) {
  const server = await startServer(files);
  const answer = (query, more) => server.ok('search_content', { query, ...more });
  return { ...server, answer, find: async (query, more) => hits(await answer(query, more)) };
}

it('finds lines in any case, in order, dot-folders included, and spells paths as asked', async () => {
  const { find, answer, folder } = await searcher({
    'b.py': 'x\n# TODO later\n',
    'a/c.py': 'todo',
    '.notes/d.md': 'ToDo\n',
    'image.bin': '\0TODO',
  });
  expect(await find('todo')).toEqual(['.notes/d.md:1: ToDo', 'a/c.py:1: todo', 'b.py:2: # TODO later']);
  expect(await find('TODO', { caseSensitive: true })).toEqual(['b.py:2: # TODO later']);
  expect(await find('todo', { pattern: '*.py' })).toEqual(['a/c.py:1: todo', 'b.py:2: # TODO later']);
  expect(await find('todo', { pattern: 'a/*.{py,md}' })).toEqual(['a/c.py:1: todo']);
  expect(await find('todo', { path: `${folder}/a` })).toEqual([`${folder}/a/c.py:1: todo`]);
  expect(await find('todo', { path: 'b.py' })).toEqual(['b.py:2: # TODO later']);
  expect(await answer('todo')).toContain('[3 matching lines in 3 files.]');
  expect(await answer('absent')).toMatch(/^No matches found\n\[Not searched: .*binary/);
  expect(await answer('todo', { path: 'image.bin' })).toContain('as it is binary: "image.bin"');
});

it('keeps context within its file', async () => {
  const { find } = await searcher({ a: 'hit\n2\n3\n4\nhit\n6\nhit', b: 'first\nsecond\nhit\n' });
  expect((await find('hit', { context: 1 })).join('|')).toBe(
    'a:1: hit|a-2- 2|--|a-4- 4|a:5: hit|a-6- 6|a:7: hit|--|b-2- second|b:3: hit',
  );
});

it('takes the query and the names as data', async () => {
  const { find, call } = await searcher({
    '--help': '--version -e a.*b $(x)\n',
    'two\nlines': 'a.*b',
    c: 'aXb',
  });
  expect(await find('--version')).toEqual(['--help:1: --version -e a.*b $(x)']);
  expect(await find('a.*b')).toEqual(['--help:1: --version -e a.*b $(x)', '"two\\nlines":1: a.*b']);
  for (const query of ['', 'a\nb', 'a\0b'])
    expect((await call('search_content', { query })).code).toBe('INVALID_ARGUMENT');
});

it('has one regex dialect, which cannot be stalled, and explains a bad one', async () => {
  const { find, call } = await searcher({
    'a.txt': `${'a'.repeat(50_000)}!\nДоговор 7\r\n`,
    'b.docx': saved('contract.docx'),
  });
  expect(await find('^(a+)+$', { regex: true })).toEqual([]);
  expect(await find('^договор \\w+( .*)?$', { regex: true })).toEqual([
    'a.txt:2: Договор 7',
    expect.stringMatching(/^b\.docx:\d+: \(Body\) Договор аренды/),
  ]);
  for (const query of ['(', '(?<=a)b', '(a)\\1', '\\n', '(a{1000}){1000}{1000}']) {
    expect(await call('search_content', { query, regex: true })).toMatchObject({ code: 'INVALID_ARGUMENT' });
  }
});

it('finds text however it was saved, and garbles none', async () => {
  const text = 'один\r\ncafé menu';
  const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');
  const { find } = await searcher({
    bom: `\ufeff${text}`,
    decomposed: text.normalize('NFD'),
    latin: Buffer.from('café menu', 'latin1'),
    'utf-16be': Buffer.from(utf16).swap16(),
    'utf-16le': utf16,
  });
  expect((await find('CAFÉ')).map((line) => line.normalize())).toEqual(
    ['bom', 'decomposed', 'utf-16be', 'utf-16le'].map((name) => `${name}:2: café menu`),
  );
  expect(await find('^один$', { regex: true })).toHaveLength(4);
  expect(await find('menu', { pattern: 'latin' })).toEqual([expect.stringMatching(/^latin:1: \[not UTF-8/)]);
});

it('counts lines that end in CR alone', async () => {
  const { find } = await searcher({ 'mac.csv': 'name\rcafé\rtea\r' });
  expect(await find('^café$', { regex: true })).toEqual(['mac.csv:2: café']);
});

it.runIf(process.platform === 'linux')('says when a name keeps a file from being searched', async () => {
  const { answer, path } = await searcher({});
  writeFileSync(Buffer.from(path('caf\xe9.txt'), 'latin1'), 'menu');
  expect(await answer('menu')).toContain('as the name is not valid Unicode: "caf\ufffd.txt"');
});

it('shows the part of a long line around the match, in whole characters', async () => {
  const { find } = await searcher({ a: `${'あ'.repeat(900_000)}needle${'😀'.repeat(900_000)}\nneedle` });
  expect(await find('needle')).toEqual([
    expect.stringMatching(/^a:1: …あ{50}needle😀{80,90}…$/u),
    'a:2: needle',
  ]);
});

it('searches documents, with line numbers that read_text_file takes, and names those it cannot read', async () => {
  const names = ['budget.xlsx', 'contract.docx', 'contract.pdf', 'talk.pptx', 'locked.pdf', 'contract.doc'];
  const { answer, ok } = await searcher({
    ...Object.fromEntries(names.map((name) => [`office: files/${name.toUpperCase()}`, saved(name)])),
    'scan.pdf': pdf(['']),
    'z.txt': 'warehouse',
  });
  const text = await answer('warehouse');
  expect(hits(text)[0]).toBe('z.txt:1: warehouse');
  for (const part of ['Sheet 2: Old rates (hidden)', 'Body', 'Page 1', 'Slide 1'])
    expect(text).toContain(`: (${part}) `);
  const [, path, line] = /^(.*\.PPTX):(\d+):/m.exec(text);
  expect(await ok('read_text_file', { path, offset: Number(line), limit: 1 })).toContain(
    'Thank the warehouse',
  );
  expect(text).toMatch(/Not searched as .*password: ".*LOCKED.PDF"/);
  expect(text).toMatch(/Not searched as .*old .*: ".*CONTRACT.DOC"/);
  expect(text).toMatch(/Not searched as .*scan: "scan.pdf"/);
  expect(hits(await answer('warehouse', { pattern: '*.PPTX' }))).toHaveLength(1);
});

it('skips git-ignored files unless asked, from a subfolder too', async () => {
  const { find } = await searcher({
    '.git/config': 'word',
    '.gitignore': 'built\n',
    'src/a': 'word',
    'src/built/b': 'word',
    'src/built/c.docx': saved('contract.docx'),
  });
  expect(await find('word')).toEqual(['src/a:1: word']);
  expect(await find('word', { path: 'src' })).toEqual(['src/a:1: word']);
  expect(await find('word', { includeIgnored: true })).toHaveLength(3);
  expect(await find('Lease')).toEqual([]);
  expect(await find('Lease', { includeIgnored: true })).toHaveLength(1);
});

it('cuts a long answer, and gives the arguments for the rest', async () => {
  const lines = (name) =>
    Array.from({ length: 300 }, (_, index) => `hit ${name} ${index} ${'.'.repeat(300)}`);
  const { ok, find } = await searcher({ a: lines('a').join('\n'), b: lines('b').join('\n') });
  expect(await find('hit')).toHaveLength(100);
  const seen = [];
  for (let args = { query: 'hit', max_results: 5000 }; args;) {
    const text = await ok('search_content', args);
    expect(text.length).toBeLessThan(100_000);
    seen.push(...hits(text).map((line) => line.replace(/^\S+ /, '')));
    args = continuation(text).rest;
  }
  expect(seen).toEqual([...lines('a'), ...lines('b')]);
});

it('searches all folders, and names one that is offline', async () => {
  const space = workspace({ a: 'word' });
  fill(`${space.base}/more`, { b: 'word' });
  const server = await serve(space, { args: [space.folder, `${space.base}/more`, `${space.base}/drive`] });
  const text = await server.ok('search_content', { query: 'word' });
  expect(hits(text)).toEqual(['docs/a:1: word', 'more/b:1: word']);
  expect(text).toContain('offline: "drive"');
});
