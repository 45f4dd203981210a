import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, vi } from 'vitest';
import { History } from '../../src-server/changes/history.ts';
import { fill, serve, treeOf, workspace } from '../support/server.ts';
import {
  append,
  batch,
  change,
  fates,
  faults,
  long,
  move,
  recover,
  remove,
  send,
  test,
  write,
} from './support.ts';

const atJournal = { only: '^write .*changes/.*jsonl$', at: 1 };
const contents = (space) =>
  Object.fromEntries(Object.entries(space.tree()).map(([path, entry]) => [path, entry.slice(4)]));

test('a running server recovers before its next change', async () => {
  const space = workspace({ 'a.txt': 'old' });
  const server = await serve(space);
  await change(space, server, write('b.txt', 'b'));
  await faults(space).kill(atJournal, write('a.txt'));
  await change(space, server, append('a.txt', '!'));
  expect(contents(space)).toEqual({ 'a.txt': 'old!', 'b.txt': 'b' });
  expect(fates(space)).toEqual(['applied', 'rolled-back', 'applied']);
  expect(await new History(space.home).describe(space.log().at(-1).changeId)).not.toBeNull();
});

test.for([
  ['a replaced file', atJournal, write('a.txt'), 'a.txt', { 'a.txt': 'mine', 'a (recovered).txt': 'old' }],
  ['a deleted file', atJournal, remove('a.txt'), 'a.txt', { 'a.txt': 'mine', 'a (recovered).txt': 'old' }],
  ['a new file', atJournal, write('b.txt'), 'b.txt', { 'a.txt': 'old', 'b.txt': 'mine' }],
  [
    'a half-placed file',
    { only: '^unlink .*new$', at: 1 },
    write('b.txt'),
    'b.txt',
    { 'a.txt': 'old', 'b.txt': 'mine' },
  ],
  ['a moved file', atJournal, move('a.txt', 'b.txt'), 'a.txt', { 'a.txt': 'mine', 'b.txt': 'old' }],
  ['a new folder', atJournal, write('n/b.txt'), 'n/c.txt', { 'a.txt': 'old', 'n/': '', 'n/c.txt': 'mine' }],
])(
  'what the user saves after the crash is left alone and reported: %s',
  async ([, plan, call, saved, expected]) => {
    const space = workspace({ 'a.txt': 'old' });
    expect(await faults(space).kill(plan, call)).toBe(true);
    writeFileSync(space.path(saved), 'mine');
    await recover(space);
    expect(contents(space)).toEqual(expected);
    expect(space.log()).toMatchObject([
      { outcome: 'rolled-back', message: expect.stringContaining('left as found') },
    ]);
  },
);

test('an intent waits for its offline folder, and keeps later changes off its paths', async () => {
  const space = workspace({ 'a.txt': 'old' });
  const drive = join(space.base, 'drive');
  fill(drive, { 'b.txt': 'old' });
  const folders = [space.folder, drive];
  await faults(space).kill(atJournal, batch(write('docs/new.txt'), write('drive/b.txt')), folders);
  renameSync(drive, `${drive}-unplugged`);

  const server = await serve(space, { args: folders });
  expect((await send(server, write('docs/new.txt'))).code).toBe('BUSY');
  await change(space, server, write('docs/a.txt', 'later'));
  expect(fates(space)).toEqual(['applied']);
  vi.setSystemTime(Date.now() + 3_600_000);
  onTestFinished(() => void vi.useRealTimers());
  await recover(space);
  vi.useRealTimers();
  expect(fates(space)).toEqual(['applied']);

  renameSync(`${drive}-unplugged`, drive);
  await change(space, server, write('docs/c.txt', 'last'));
  expect(fates(space)).toEqual(['applied', 'rolled-back', 'applied']);
  expect(contents(space)).toEqual({ 'a.txt': 'later', 'c.txt': 'last' });
  expect(treeOf(drive)).toEqual({ 'b.txt': expect.stringMatching(/ old$/) });
  expect(existsSync(join(space.home, 'changes/waiting'))).toBe(false);
});

test('a subfolder that was renamed after the crash is waited for briefly, then reported', async () => {
  const space = workspace({ 'd/a.txt': 'old' });
  await faults(space).kill(atJournal, write('d/a.txt'));
  renameSync(space.path('d'), space.path('renamed'));
  await recover(space);
  expect(fates(space)).toEqual([]);
  vi.setSystemTime(Date.now() + 120_000);
  onTestFinished(() => void vi.useRealTimers());
  await recover(space);
  expect(space.log()).toMatchObject([
    { outcome: 'rolled-back', message: expect.stringContaining('d/a.txt') },
  ]);
});

test('a journal line with a hole in it, as after a power cut, does not count', async () => {
  const space = workspace({ 'a.txt': 'old' });
  const { kill, trace } = faults(space);
  await kill(atJournal, write('a.txt'));
  appendFileSync(trace()[0].slice('write '.length), '\0\0\0}\n');
  await recover(space);
  expect([contents(space), fates(space)]).toEqual([{ 'a.txt': 'old' }, ['rolled-back']]);
});

test('each flush comes before whatever relies on it, and there are no others', async () => {
  const space = workspace({ 'a.txt': 'old' });
  const { serve: start, arm, trace } = faults(space);
  const server = await start();
  await change(space, server, write('first.txt'));
  arm({ only: '^(flush|link|rename|unlink|truncate) (?!.*/locks/)' });
  await change(space, server, write('a.txt'));
  const calls = trace().map((call) =>
    call
      .replaceAll(`${space.base}/`, '')
      .replace(/\.gatefold-\w+-0\./g, '')
      .replace(/\w{64}|[\d-]{10}\.jsonl/, '*'),
  );
  expect(calls).toEqual([
    'flush home/versions/*',
    'flush home/versions',
    'flush home/changes/intent',
    'flush docs/new',
    'link docs/a.txt docs/old',
    'rename docs/new docs/a.txt',
    'flush docs',
    'flush home/changes/*',
    'unlink docs/old',
    'truncate home/changes/intent',
  ]);
});

test.for([
  ['a rewrite', write('d/a.txt'), /^rename .*new /],
  ['an append', append('d/a.txt'), /^rename .*new /],
  ['a delete', remove('d'), /^none/],
  ['a move, then a rewrite', batch(move('d/a.txt', 'b.txt'), write('b.txt')), /^none/],
])('what another program saves during %s is never lost', async ([, call, lastMoment]) => {
  const space = workspace();
  const { serve: start, arm, trace } = faults(space);
  const server = await start();
  const only = '^(flush|link|rename|create) (?!.*/locks/)';
  let conflicts = 0;
  for (const byRename of [false, true]) {
    for (let at = 1, more = true; more; at++) {
      arm();
      await send(server, remove('b.txt'));
      await send(server, remove('d'));
      fill(space.folder, { 'd/a.txt': `old ${at}`.padEnd(8) });
      await setTimeout(12);
      arm({ only, at, save: { path: space.path('d/a.txt'), content: 'my words', byRename } });
      const { code } = await send(server, call);
      const calls = trace();
      more = calls.length >= at && code !== 'NOT_FOUND';
      if (code === 'CONFLICT') conflicts++;
      // No system can replace a file only if it is unchanged, so the rename itself is the one gap.
      if (more && !lastMoment.test(calls[at - 1]))
        expect(Object.values(contents(space)), calls[at - 1]).toContain('my words');
      expect(Object.keys(space.tree()).join()).not.toMatch(/gatefold|recovered/);
    }
  }
  expect(conflicts).toBeGreaterThan(5);
});

test('what the program that holds a file saves, while the commit waits for it, is not replaced', async () => {
  const space = workspace({ 'a.txt': 'old' });
  const { serve: start, arm } = faults(space);
  const server = await start();
  for (const [content, byRename] of [
    ['mine', false],
    ['mine again', true],
  ]) {
    arm({
      only: '^rename .*new ',
      at: 1,
      error: 'EBUSY',
      save: { path: space.path('a.txt'), content, byRename },
    });
    expect((await send(server, write('a.txt'))).code).toBe('CONFLICT');
    expect(contents(space)).toEqual({ 'a.txt': content });
  }
});

test('a name that another program takes during the commit is not overwritten', async () => {
  const space = workspace({ 'a.txt': 'old' });
  const { serve: start, arm } = faults(space);
  const server = await start();
  for (const [path, call, noLinks] of [
    ['b', write('b')],
    ['c', write('c'), true],
    ['d', move('a.txt', 'd')],
  ]) {
    arm({ only: '^flush .*intent', at: 1, noLinks, save: { path: space.path(path), content: 'mine' } });
    expect((await send(server, call)).code).toBe('ALREADY_EXISTS');
  }
  expect(contents(space)).toEqual({ 'a.txt': 'old', b: 'mine', c: 'mine', d: 'mine' });
});

test.skipIf(process.platform !== 'linux').for(['SIGCONT', 'SIGKILL'])(
  'a stalled holder keeps the lock, until %s',
  async (signal) => {
    const space = workspace({ 'a.txt': '' });
    const { serve: start, arm } = faults(space);
    const [stalled, other] = await Promise.all([start(), serve(space)]);
    await change(space, other, append('a.txt', '0'));
    arm({ only: '^link ', at: 1, signal: 'SIGSTOP' });
    const first = send(stalled, append('a.txt', '1')).catch(() => {});
    await expect
      .poll(() => readFileSync(`/proc/${stalled.pid}/stat`, 'utf8'), { timeout: 30_000 })
      .toMatch(/\) T /);
    const second = send(other, append('a.txt', '2'));
    const early = await Promise.race([second, setTimeout(long ? 20_000 : 1200, 'still waiting')]);
    process.kill(stalled.pid, signal);
    expect(early).toBe('still waiting');
    await Promise.all([first, second]);
    expect(contents(space)).toEqual({ 'a.txt': signal === 'SIGCONT' ? '012' : '02' });
  },
);

test('a crash in an undo that replaces a folder takes nothing from the folder that was there', async () => {
  const space = workspace({ 'd/a.txt': 'old' });
  const id = await change(space, await serve(space), batch(remove('d/a.txt'), remove('d')));
  fill(space.folder, { 'd/a.txt': 'old', 'd/b.txt': 'mine' });
  const before = space.tree();
  expect(
    faults(space).killCommand({ only: '^mkdir .*new$', at: 1 }, 'undo', id, '--on-conflict', 'overwrite'),
  ).toBe(true);
  await recover(space);
  expect(space.tree()).toEqual(before);
});
