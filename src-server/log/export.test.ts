import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { exportLog } from './export.ts';

const record = (more) => ({
  format: 1,
  time: '2027-01-01T00:00:00.000Z',
  client: 'c',
  connection: 'n',
  tool: 't',
  effect: 'read',
  paths: [],
  outcome: 'ok',
  hash: 'h',
  ...more,
});

async function exported(records, format, options) {
  const stream = new PassThrough();
  const [count, bytes] = await Promise.all([exportLog(records, format, stream, options), buffer(stream)]);
  return { count, text: bytes.toString() };
}

test('JSON Lines holds every field of every record', async () => {
  const records = Array.from({ length: 450 }, (_, bytes) => record({ bytes, paths: ['a\nb'] }));
  const { count, text } = await exported(records, 'jsonl');
  expect(count).toBe(450);
  expect(
    text
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual(records);
});

test('CSV has a BOM, a heading, and a path a line in one cell', async () => {
  const { text } = await exported([record({ paths: ['/a, "b"', '/ñ'], bytes: 5 })], 'csv');
  const [heading, row] = text.split('\r\n');
  expect(heading).toMatch(/^\uFEFF"time","client","tool",/);
  expect(row).toBe('"2027-01-01T00:00:00.000Z","c","t","read","ok",,"/a, ""b""\n/ñ",5,,,,,"n","h"');
});

test.each(['=1+1', '+1', '-1', '@A1', '\t=1', '\r=1', ' =1', '＝1', 'a;=1', 'a\n=1', 'a;"=1'])(
  '%j starts no formula, whatever separator a spreadsheet assumes',
  async (name) => {
    const { text } = await exported([record({ client: name, paths: [name, name], message: name })], 'csv');
    expect(text.split(/[,;\t\r\n]/).filter((cell) => /^[ "]*[=+\-@＝]/.test(cell))).toEqual([]);
    expect(text.replaceAll("'", '')).toContain(name.replaceAll('"', '""'));
  },
);

test('an export streams, and can be cancelled', async () => {
  function* endless() {
    for (;;) yield record();
  }
  const stop = new AbortController();
  const options = { signal: stop.signal, onProgress: (count) => count > 1000 && stop.abort() };
  await expect(exported(endless(), 'csv', options)).rejects.toThrow(/abort/);
});
