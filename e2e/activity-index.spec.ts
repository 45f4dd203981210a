// The index runs on Electron's SQLite, so it is tested in the app, through the window's channels.
import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchApp, type RunningApp } from './support/app.ts';
import { expect, test } from './support/test.ts';
import type { World } from './support/world.ts';

const dayMs = 86_400_000;
const ago = (ms: number) => new Date(Date.now() - ms).toISOString();
const lineOf = (record: object) =>
  `${JSON.stringify({ format: 1, time: ago(0), client: 'Claude', connection: 'c', tool: 'read_text_file', effect: 'read', outcome: 'ok', hash: '', ...record })}\n`;

function writeLog(world: World, records: { time: string }[], server = 'a'): string {
  mkdirSync(join(world.home, 'log'), { recursive: true });
  const file = join(world.home, 'log', `${records[0].time.replaceAll(':', '-')}_${server}.jsonl`);
  writeFileSync(file, records.map(lineOf).join(''));
  return file;
}

async function pathsOf({ invoke }: RunningApp, filter = {}) {
  const paths = [];
  let cursor;
  do {
    const page = await invoke('activity:page', { filter, cursor });
    paths.push(...page.rows.map(({ path }) => path));
    cursor = page.next ?? undefined;
  } while (cursor);
  return paths;
}

test('pages, filters and exports agree with the log of several servers', async ({ world }) => {
  world.settle();
  const start = Date.now() - 3 * dayMs;
  const records = Array.from({ length: 1500 }, (_, place) => ({
    // Five records of one server share each millisecond.
    time: new Date(start + Math.floor(place / 5)).toISOString(),
    client: ['Claude', 'claude', 'Cursor'][place % 3],
    tool: place % 4 === 0 ? 'list_directory' : 'read_text_file',
    outcome: place % 7 === 0 ? 'denied' : 'ok',
    paths: [world.path(join(['docs', 'docs-private'][place % 2], `file-${place}.md`))],
  }));
  for (const server of [0, 1]) {
    writeLog(
      world,
      records.filter((_, place) => Math.floor(place / 5) % 2 === server),
      String(server),
    );
  }
  const gatefold = await launchApp(world);
  const [since, until] = [records[100].time, records[900].time];
  const exported = join(world.userHome, 'view.jsonl');
  await gatefold.pick(exported);

  for (const [filter, wanted] of [
    [{}, () => true],
    [{ client: 'claude' }, ({ client }) => client === 'claude'],
    [{ tool: 'list_directory', outcome: 'denied' }, (_, place) => place % 28 === 0],
    [{ folder: world.path('docs') }, (_, place) => place % 2 === 0],
    [{ since, until }, ({ time }) => time >= since && time <= until],
    [
      { search: 'FILE-12 cursor', until },
      ({ client, paths }, place) => client === 'Cursor' && /file-12/.test(paths[0]) && place < 905,
    ],
    [{ client: 'Nobody' }, () => false],
  ]) {
    const expected = records.filter(wanted).map(({ paths }) => paths[0]);
    await expect.poll(() => pathsOf(gatefold, filter)).toEqual(expected.toReversed());
    expect(await gatefold.invoke('activity:export', { filter, format: 'jsonl' })).toEqual({
      path: exported,
      records: expected.length,
    });
    const lines = readFileSync(exported, 'utf8').split('\n').slice(0, -1);
    expect(lines.map((line) => JSON.parse(line).paths[0])).toEqual(expected);
  }
  expect(await gatefold.invoke('activity:facets')).toEqual({
    clients: ['Claude', 'Cursor', 'claude'],
    tools: ['list_directory', 'read_text_file'],
  });
});

test('what is typed into the search is only ever text', async ({ world }) => {
  const names = [
    '100%_done',
    'say "hi"*',
    "it's (NEAR)",
    '采购合同',
    'ОТЧЁТ',
    'cafe\u0301',
    '9.41\u202FAM',
    '🎉',
    'a:b^c',
  ];
  writeLog(
    world,
    [...names.map((name) => `/d/${name}`), '/d/1000 done'].map((path) => ({
      time: ago(dayMs),
      paths: ['/d/first', path],
    })),
  );
  const gatefold = await launchApp(world);
  const found = async (search: string) => {
    const { rows } = await gatefold.invoke('activity:page', { filter: { search } });
    const records = await Promise.all(rows.map(({ id }) => gatefold.invoke('activity:record', { id })));
    return records.map(({ paths }) => paths[1].slice(3));
  };
  for (const [place, searches] of [
    ['%', '0%_'],
    ['"', '"hi"*', '*'],
    ["'", 'NEAR', '(near)'],
    ['合同', '同', '采购合同'],
    ['отчёт', 'Ё'],
    ['café', '\\d\\CAFÉ'],
    ['41 am'],
    ['🎉'],
    ['a:b^', ':'],
  ].entries()) {
    for (const search of searches) expect(await found(search), search).toEqual([names[place]]);
  }
  for (const search of ['done OR say', "'; DROP TABLE records; --", 'zq', '\0zq\ud800', 'x'.repeat(1000)]) {
    expect(await found(search), search).toEqual([]);
  }
  expect(
    await found(Array.from({ length: 500 }, (_, at) => String.fromCodePoint(0x4e00 + at)).join(' ')),
  ).toEqual([]);
});

test('it follows appends, a torn line, a pruned file and a deleted log', async ({ world }) => {
  const old = writeLog(world, [{ time: ago(40 * dayMs), client: 'Old', paths: ['/old'] }]);
  const live = writeLog(world, [{ time: ago(0), paths: ['/one'] }]);
  const gatefold = await launchApp(world);
  const expectPaths = (...paths: string[]) => expect.poll(() => pathsOf(gatefold)).toEqual(paths);
  await expectPaths('/one', '/old');

  const torn = lineOf({ paths: ['/three'], time: ago(-5) });
  appendFileSync(live, `not a record\n${lineOf({ paths: ['/two'], time: ago(1) })}${torn.slice(0, 40)}`);
  await expectPaths('/two', '/one', '/old');
  appendFileSync(live, torn.slice(40));
  await expectPaths('/three', '/two', '/one', '/old');

  rmSync(old);
  await expectPaths('/three', '/two', '/one');
  expect((await gatefold.invoke('activity:facets')).clients).toEqual(['Claude']);

  rmSync(join(world.home, 'log'), { recursive: true });
  await expectPaths();
  expect((await gatefold.invoke('activity:overview', { days: 1 })).today).toEqual([]);
  writeLog(world, [{ time: ago(0), paths: ['/anew'] }]);
  await expectPaths('/anew');
});

test('the overview counts by local day, and lists the files of today once', async ({ world }) => {
  const change = { tool: 'write_file', effect: 'change' };
  writeLog(world, [{ time: ago(2 * dayMs), paths: ['/earlier'] }]);
  writeLog(
    world,
    [
      { paths: ['/a'] },
      { paths: ['/a', '/b'] },
      { paths: ['/c'], ...change, outcome: 'waiting' },
      { paths: ['/c'], ...change, outcome: 'applied' },
      { paths: ['/secret'], outcome: 'denied' },
    ].map((record) => ({ time: ago(0), ...record })),
  );
  // A zone that is three quarters of an hour off the whole hours.
  const { invoke } = await launchApp(world, { env: { TZ: 'Asia/Kathmandu' } });
  const counts = async (days: number) =>
    (await invoke('activity:overview', { days })).buckets.map(
      ({ reads, changes, denials }) => `${reads}${changes}${denials}`,
    );
  await expect.poll(() => counts(7)).toEqual(['000', '000', '000', '000', '100', '000', '211']);
  const hours = await counts(1);
  expect([hours.length, hours.filter((hour) => hour !== '000')]).toEqual([24, ['211']]);
  expect((await invoke('activity:overview', { days: 30 })).today).toEqual([
    {
      client: 'Claude',
      read: expect.arrayContaining(['/a', '/b']),
      readCount: 2,
      changed: ['/c'],
      changedCount: 1,
    },
  ]);
});

test('a deleted, overwritten or damaged index is made again', async ({ world }) => {
  const paths = Array.from({ length: 150 }, (_, place) => `/file-${place}`);
  const time = ago(dayMs);
  writeLog(
    world,
    paths.map((path) => ({ time, paths: [path] })),
  );
  const folder = join(world.home, 'index');
  const file = join(folder, 'activity.db');
  for (const harm of [
    () => {},
    () => rmSync(folder, { recursive: true }),
    () => writeFileSync(file, readFileSync(file).fill(0x5a, 64 * 1024)),
    () => writeFileSync(file, 'garbage '.repeat(999)),
  ]) {
    harm();
    const gatefold = await launchApp(world);
    await expect.poll(() => pathsOf(gatefold, { search: 'file' })).toEqual(paths.toReversed());
    await gatefold.quit();
  }
});
