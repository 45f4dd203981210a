import { spawnSync } from 'node:child_process';
import { appendFileSync, symlinkSync, truncateSync } from 'node:fs';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { continuation, startServer } from '../support/server.ts';

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const numbered = (count, end = '\n') =>
  Array.from({ length: count }, (_, index) => `línea ${index + 1} Ċ\u0a0a${end}`).join('');

async function readWhole(ok, first) {
  let text = '';
  for (let rest = first; rest;) {
    const page = continuation(await ok('read_text_file', rest));
    text += page.shown;
    rest = page.rest;
  }
  return text;
}

test('text saved in the usual other ways reads the same', async () => {
  const text = numbered(5);
  const saved = {
    bom: `\ufeff${text}`,
    le: utf16(text),
    be: utf16(text).swap16(),
    crlf: numbered(5, '\r\n'),
    cr: numbered(5, '\r'),
    open: text.slice(0, -1),
  };
  const { ok } = await startServer({ clean: text, ...saved });
  const tidy = (answer) => answer.replace(/\r\n?/g, '\n').trimEnd();
  for (const part of [
    {},
    { head: 2 },
    { tail: 2 },
    { offset: 2, limit: 2 },
    { offset: 5 },
    { head: 9 },
    { tail: 9 },
  ]) {
    const expected = tidy(await ok('read_text_file', { path: 'clean', ...part }));
    for (const path of Object.keys(saved))
      expect(tidy(await ok('read_text_file', { path, ...part })), `${path} ${JSON.stringify(part)}`).toBe(
        expected,
      );
  }
  expect(await ok('read_text_file', { path: 'clean', tail: 2 })).toBe(text.slice(text.indexOf('línea 4')));
  expect(await ok('read_text_file', { path: 'clean', offset: 2, limit: 1 })).toBe('línea 2 Ċ\u0a0a\n');
});

test('a head ends between characters', async () => {
  const line = `${'a'.repeat(1023)}あ`;
  const { ok } = await startServer({ 'a.txt': `${line}\nsecond` });
  expect(await ok('read_text_file', { path: 'a.txt', head: 1 })).toBe(line);
});

test('text in another encoding is refused without `encoding`, and right with it', async () => {
  const text = '你好，世界。\n'.repeat(3000);
  const { ok, call } = await startServer({
    'gbk.txt': iconv.encode(text, 'gbk'),
    'west.txt': Buffer.from([0x80, 0x93, 0xe9]),
  });
  expect(await call('read_text_file', { path: 'gbk.txt' })).toMatchObject({
    code: 'ENCODING',
    text: expect.stringContaining('`encoding`'),
  });
  expect(await readWhole(ok, { path: 'gbk.txt', encoding: 'GBK', max_size: 5001 })).toBe(text);
  expect(await ok('read_text_file', { path: 'west.txt', encoding: 'windows-1252' })).toBe('€“é');
  expect((await call('read_text_file', { path: 'west.txt', encoding: 'klingon' })).text).toContain(
    '"klingon" is not supported',
  );
});

test('a binary file is named, with its type and size', async () => {
  const { call } = await startServer({
    'a.dat': Buffer.concat([Buffer.from('1f8b08', 'hex'), Buffer.alloc(2045)]),
  });
  expect((await call('read_text_file', { path: 'a.dat' })).text).toContain(
    'binary file (application/gzip, 2.00 KB)',
  );
});

test('pages add up to the file, also inside one very long line', async () => {
  const lines = numbered(30_000);
  const long = `short\n${'😀é'.repeat(60_000)}\nlast`;
  const { ok } = await startServer({ lines, long, wide: utf16(long) });
  expect(Buffer.byteLength(await ok('read_text_file', { path: 'lines' }))).toBeLessThan(100_300);
  expect(await readWhole(ok, { path: 'lines' })).toBe(lines);
  expect(await readWhole(ok, { path: 'lines', limit: 20_000 })).toBe(numbered(20_000));
  expect(await readWhole(ok, { path: 'long', max_size: 50_001 })).toBe(long);
  expect(await readWhole(ok, { path: 'wide', max_size: 50_002 })).toBe(long);
});

test('a tail that does not fit gives the last lines, and says where the rest is', async () => {
  const lines = numbered(30_000);
  const { ok } = await startServer({ lines });
  const { shown, rest } = continuation(await ok('read_text_file', { path: 'lines', tail: 20_000 }));
  expect([shown.startsWith('línea'), lines.endsWith(shown)]).toEqual([true, true]);
  expect(await ok('read_text_file', { ...rest, limit: 1 })).toContain('línea 10001 ');
});

test('a 2 GB log gives a bounded answer from either end', async () => {
  const { ok, path } = await startServer({ 'big.log': numbered(20_000) });
  truncateSync(path('big.log'), 2 ** 31);
  appendFileSync(path('big.log'), '\nthe end\n');
  expect(continuation(await ok('read_text_file', { path: 'big.log' })).rest.offset).toBeGreaterThan(4000);
  expect(await ok('read_text_file', { path: 'big.log', tail: 1 })).toBe('the end\n');
});

test('no setting makes an encoded answer pass 900 KB', async () => {
  const { call } = await startServer(
    { escapes: '\u0001'.repeat(3_000_000), plain: 'x'.repeat(3_000_000) },
    { env: { MCP_MAX_FILE_SIZE: '50000000' } },
  );
  for (const path of ['escapes', 'plain']) {
    const { content, text } = await call('read_text_file', { path });
    expect(JSON.stringify(content).length).toBeLessThan(900_000);
    expect(continuation(text).rest.start_byte).toBeGreaterThan(100_000);
  }
});

test('MCP_MAX_FILE_SIZE is the most that a read returns', async () => {
  const { ok } = await startServer({ a: '0123456789'.repeat(10) }, { env: { MCP_MAX_FILE_SIZE: '20' } });
  expect(continuation(await ok('read_text_file', { path: 'a', max_size: 50 })).shown).toHaveLength(20);
  expect(continuation(await ok('read_file', { path: 'a', max_size: 10 })).shown).toHaveLength(10);
});

test('several files share an answer fairly, and one bad path fails alone', async () => {
  const { ok, log, path } = await startServer({
    big: 'B\n'.repeat(100_000),
    small: 'small',
    large: 'L\n'.repeat(200_000),
    '.env': 'S',
  });
  const parts = (await ok('read_multiple_files', { paths: ['big', 'none', 'small', '.env', 'large'] })).split(
    '\n---\n',
  );
  expect(parts[1]).toMatch(/^none: Error - .*does not exist/);
  expect(parts[2]).toBe('small:\nsmall\n');
  expect(parts[3]).toContain('hidden by a rule');
  for (const part of [parts[0], parts[4]]) expect(Math.round(part.length / 1000)).toBe(50);
  expect(log().map(({ outcome, paths }) => [outcome, paths.toSorted()])).toEqual([
    ['ok', ['big', 'large', 'small'].map(path)],
    ['failed', [path('none')]],
    ['denied', [path('.env')]],
  ]);
});

test.skipIf(process.platform === 'win32')(
  'a neighbour of a file that was read gets no easier way in',
  async () => {
    const { ok, path, outside } = await startServer({
      'x/a': 'a',
      'x/b c': 'b',
      'x/.env': 'SECRET',
      'x/sub/': '',
    });
    symlinkSync(`${outside}/secret.txt`, path('x/out'));
    symlinkSync('.env', path('x/alias'));
    symlinkSync('a', path('x/in'));
    const names = ['a', '.env', 'out', 'alias', '..', '', 'sub', 'in', 'b\u00a0c'];
    const text = await ok('read_multiple_files', { paths: names.map((name) => `x/${name}`) });
    expect(text).not.toContain('SECRET');
    expect(text.split('\n---\n').map((part) => !part.includes(': Error - '))).toEqual([
      true,
      false,
      false,
      false,
      false,
      false,
      false,
      true,
      true,
    ]);
  },
);

test('bad requests name their cause', async () => {
  const { call } = await startServer({ 'a.txt': 'one\ntwo\n', 'sub/': '' });
  for (const [input, words] of [
    [{ path: 'a.txt', head: 1, tail: 1 }, 'both head and tail'],
    [{ path: 'a.txt', offset: 3 }, 'only 2 lines'],
    [{ path: 'a.txt', lines: 3 }, 'Unrecognized key: "lines"'],
    [{ path: 'a.txt', head: -1 }, 'head:'],
    [{}, 'path:'],
    [{ path: 'sub' }, 'is a folder'],
    [{ path: 'a.txt/b' }, 'not a folder'],
    [{ path: 'a\0b' }, 'INVALID_PATH'],
  ]) {
    expect(await call('read_text_file', input)).toMatchObject({
      isError: true,
      text: expect.stringContaining(words),
    });
  }
  expect((await call('no_such_tool')).code).toBe('INVALID_ARGUMENT');
});

test.skipIf(process.platform === 'win32')('a named pipe is refused, not waited on', async () => {
  const { call, path } = await startServer();
  spawnSync('mkfifo', [path('pipe')]);
  expect((await call('read_text_file', { path: 'pipe' })).code).toBe('NOT_A_FILE');
});

test('the log holds no file content', async () => {
  const { ok, call, log } = await startServer({ 'a.txt': 'confidential words' });
  await ok('read_text_file', { path: 'a.txt' });
  expect(
    (await call('edit_file', { path: 'a.txt', edits: [{ oldText: 'confidential wordz', newText: 'x' }] }))
      .text,
  ).toContain('confidential words');
  await ok('write_file', { path: 'a.txt', content: 'confidential news' });
  expect(log().map(({ outcome }) => outcome)).toEqual(['ok', 'failed', 'applied']);
  expect(JSON.stringify(log())).not.toContain('confidential');
});
