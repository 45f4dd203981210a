import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { listLogFiles } from './files.ts';
import { readLogFile } from './lines.ts';
import { readLog } from './reader.ts';
import { pruneLog } from './retention.ts';
import { verifyLog } from './verify.ts';
import { LogWriter } from './writer.ts';

let home;
beforeEach(() => void (home = fs.mkdtempSync(join(homedir(), 'home-'))));
afterEach(() => vi.useRealTimers());

const entry = (path, more = {}) => ({
  client: 'test',
  connection: 'c',
  tool: 'read_file',
  effect: 'read',
  paths: [path],
  outcome: 'ok',
  ...more,
});
const paths = () => [...readLog(home)].map((record) => record.paths[0]);
const problems = async () => (await verifyLog(home)).problems.map(({ line, kind }) => [line, kind]);

function written(...names) {
  const writer = new LogWriter(home);
  for (const name of names) writer.append(entry(name));
  return { writer, file: listLogFiles(home).at(-1).path };
}
const rewrite = (file, change) => fs.writeFileSync(file, change(fs.readFileSync(file, 'utf8')));

test('the stored sample of format 1 opens whole and verifies', async () => {
  const sample = join(import.meta.dirname, 'samples', 'format-1');
  const records = [...readLog(sample)];
  expect(records.map((record) => record.outcome)).toEqual(['ok', 'denied', 'waiting', 'applied', 'applied']);
  expect(records[3]).toMatchObject({ format: 1, paths: ['/data/notes/año 日本.md'], changeId: 'first' });
  expect(await verifyLog(sample)).toEqual({ files: 2, records: 5, problems: [] });
});

describe('writing', () => {
  test('makes no file before the first record, and then a private one', () => {
    const writer = new LogWriter(home);
    expect(fs.readdirSync(home)).toEqual([]);
    writer.append(entry('a'));
    expect(paths()).toEqual(['a']);
    if (process.platform !== 'win32') expect(fs.statSync(listLogFiles(home)[0].path).mode & 0o77).toBe(0);
  });

  test('any name comes back as it was', async () => {
    const names = ['a\nb', '","hash":"x"}', '\u2028\u0000', 'lone \ud800', '😀'];
    written(...names);
    expect(paths()).toEqual(names);
    expect(await problems()).toEqual([]);
  });

  test('an enormous name is cut', () => {
    written('x'.repeat(1_000_000));
    expect(paths()).toEqual([`${'x'.repeat(4096)}…`]);
  });

  test('a full file is followed by a new one', async () => {
    const writer = new LogWriter(home);
    const many = Array.from({ length: 3000 }, () => 'é'.repeat(1000));
    for (const name of 'abcd') writer.append(entry(name, { undoes: many }));
    expect(await verifyLog(home)).toEqual({ files: 2, records: 4, problems: [] });
  });

  test('a clock set back leaves the log in time order', () => {
    vi.setSystemTime('2027-03-01T12:00:00Z');
    const { writer } = written('noon');
    vi.setSystemTime('2027-03-01T11:00:00Z');
    writer.append(entry('eleven'));
    expect(paths()).toEqual(['eleven', 'noon']);
  });

  test.each([
    ['deleted', (file) => fs.rmSync(file)],
    ['deleted with its folder', () => fs.rmSync(home, { recursive: true })],
    ['moved away', (file) => fs.renameSync(file, join(home, 'trash'))],
    ['emptied', (file) => fs.truncateSync(file)],
  ])('a file %s under its writer swallows no later record', async (_, damage) => {
    const { writer, file } = written('before');
    damage(file);
    writer.append(entry('after'));
    expect(paths()).toEqual(['after']);
    expect(await problems()).toEqual([]);
  });

  test('a log that cannot be written says so, and recovers', () => {
    const writer = new LogWriter(home);
    fs.writeFileSync(join(home, 'log'), '');
    expect(() => writer.append(entry('a'))).toThrow(/log could not be written/);
    fs.rmSync(join(home, 'log'));
    writer.append(entry('b'));
    expect(paths()).toEqual(['b']);
  });
});

describe('reading', () => {
  test('merges many writers over several days by time', () => {
    const writers = Array.from({ length: 7 }, () => new LogWriter(home));
    const names = Array.from({ length: 500 }, (_, index) => String(index));
    for (const name of names) {
      vi.setSystemTime(Date.UTC(2027, 0, 1, 0, name * 10));
      writers[(name ** 3 % 11) % 7].append(entry(name));
    }
    expect(listLogFiles(home).length).toBeGreaterThan(20);
    expect(paths()).toEqual(names);
  });

  test('records of one millisecond keep their order', () => {
    vi.setSystemTime('2027-03-01T12:00:00Z');
    written('a', 'b', 'c');
    written('x', 'y', 'z');
    expect(paths().filter((name) => name < 'x')).toEqual(['a', 'b', 'c']);
    expect(paths()).toHaveLength(6);
  });

  test('goes on from an offset, also past a line that was half written', () => {
    const { file } = written('日本', 'b');
    const whole = fs.readFileSync(file);
    fs.truncateSync(file, whole.length - 20);
    const [first, second] = readLogFile(file);
    expect([first.torn, second.torn, second.start]).toEqual([false, true, first.end]);
    fs.writeFileSync(file, whole);
    expect([...readLogFile(file, first.end)]).toMatchObject([
      { record: { paths: ['b'] }, end: whole.length },
    ]);
  });

  test.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['a BOM', (text) => `\uFEFF${text}`],
    ['no last newline', (text) => text.trimEnd()],
  ])('a file saved again with %s reads and verifies the same', async (_, change) => {
    rewrite(written('a', 'b').file, change);
    expect(paths()).toEqual(['a', 'b']);
    expect(await problems()).toEqual([]);
  });
});

describe('verifying', () => {
  const lines = (change) => (text) => `${change(text.trimEnd().split('\n')).join('\n')}\n`;

  test.each([
    ['an edit', (text) => text.replace('["b"]', '["B"]'), [2, 'chain-broken'], 'aBc'],
    ['a removed first record', lines(([, b, c]) => [b, c]), [1, 'chain-broken'], 'bc'],
    ['a removed record', lines(([a, , c]) => [a, c]), [2, 'chain-broken'], 'ac'],
    ['a swap', lines(([a, b, c]) => [a, c, b]), [2, 'chain-broken'], 'acb'],
    ['a line of other JSON', lines(([a, b, c]) => [a, b, '{"format":1}', c]), [3, 'unreadable'], 'abc'],
    ['a torn last line', (text) => text.slice(0, -30), [3, 'torn-last-line'], 'ab'],
  ])('names the first bad record after %s, and the rest still reads', async (_, change, problem, left) => {
    rewrite(written('a', 'b', 'c').file, change);
    expect(await problems()).toEqual([problem]);
    expect(paths().join('')).toBe(left);
  });

  test('reports progress and can be cancelled', async () => {
    written(...Array(600).fill('x'.repeat(3000)));
    const seen = [];
    await verifyLog(home, { onProgress: ({ done, total }) => seen.push(done / total) });
    expect(seen.length).toBeGreaterThan(3);
    expect([seen[0], seen.at(-1)]).toEqual([0, 1]);
    const stop = new AbortController();
    const onProgress = ({ done }) => done > 0 && stop.abort();
    await expect(verifyLog(home, { signal: stop.signal, onProgress })).rejects.toThrow(/abort/);
  });
});

test('retention drops no record younger than its limit, under a live writer too', async () => {
  const writer = new LogWriter(home);
  for (const time of ['01T23:59', '02T00:01', '02T13:00', '09T08:00']) {
    vi.setSystemTime(`2027-03-${time}:00Z`);
    writer.append(entry(time));
  }
  vi.setSystemTime('2027-03-10T00:00:00Z');
  fs.writeFileSync(join(home, 'log', 'my export.jsonl'), '');
  pruneLog(home, 7);
  writer.append(entry('now'));
  expect(paths()).toEqual(['02T00:01', '02T13:00', '09T08:00', 'now']);
  expect(fs.existsSync(join(home, 'log', 'my export.jsonl'))).toBe(true);
  expect(await problems()).toEqual([]);
});
