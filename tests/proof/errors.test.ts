import { readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { History } from '../../src-server/changes/history.ts';
import { fill, serve, startServer, treeOf, workspace } from '../support/server.ts';
import { below } from './arbitrary-changes.ts';
import {
  empty,
  everyKind,
  faults,
  figure,
  long,
  move,
  otherDrive,
  plant,
  recover,
  remove,
  send,
  test,
  undo,
  write,
} from './support.ts';
import { changing, reading } from './tool-uses.ts';

const codes = { ENOSPC: 'DISK_FULL', EIO: 'IO', EPERM: 'PERMISSION' };

/** Fails each call of a change in turn: once, or with all that follow it until the answer. */
async function failAtEveryStep(changeOf, plan, others = []) {
  const space = workspace();
  const folders = [space.folder, ...others];
  const { serve: start, arm, trace } = faults(space);
  const server = await start(folders);
  let round = 0;
  const attempt = async (at) => {
    for (const folder of folders) empty(folder);
    await new History(space.home).purge();
    empty(join(space.home, 'log'));
    const folder = space.path(`${round++}`);
    plant(folder);
    const trees = () => [folder, ...others].map((each) => treeOf(each));
    const before = trees();
    arm({ ...plan, at, torn: true });
    const answer = await send(server, changeOf(folder));
    const calls = trace();
    const atOnce = trees();
    // The server itself goes on, and settles whatever it could not.
    arm();
    await server.ok('create_directory', { path: folder });
    return { answer, calls, before, atOnce, trees };
  };
  await attempt(0);
  const { calls, trees: rehearsed } = await attempt(0);
  const after = rehearsed();
  let refusals = 0;
  for (let at = 1; at <= calls.length; at++) {
    // Drives with no modes answer so, and the mode is then left as it is.
    if (plan.error === 'EPERM' && calls[at - 1].startsWith('fchmod')) continue;
    const { answer, before, atOnce, trees } = await attempt(at);
    const when = `${plan.error} at ${calls[at - 1]}: ${answer.text}`;
    const applied = space.log().find(({ outcome }) => outcome === 'applied');
    expect(trees(), when).toEqual(applied ? after : before);
    // Only a drive that fails at the very last flush, and stays dead, leaves the outcome open.
    const open = plan.lasting && answer.text.includes('may or may not stand');
    if (!open) expect(applied === undefined, when).toBe(answer.isError === true);
    if (applied) {
      await undo(space, applied.changeId);
      expect(trees(), when).toEqual(before);
    } else {
      refusals++;
      if (!plan.lasting) expect(atOnce, when).toEqual(before);
      expect([codes[plan.error], 'OFFLINE', 'SETTINGS_UNREADABLE'], when).toContain(answer.code);
      expect(await new History(space.home).versionsOf(space.path(`${round - 1}/a.txt`)), when).toEqual([]);
    }
  }
  expect(refusals).toBeGreaterThan(5);
  figure('injected errors', calls.length);
}

const writing = '^(create|write|flush|rename|link|unlink|symlink|mkdir|rmdir|truncate|fchmod) ';
const plans = Object.keys(codes).flatMap((error) => [false, true].map((lasting) => ({ error, lasting })));
const quick = [
  { error: 'ENOSPC', lasting: false },
  { error: 'EIO', lasting: true },
];
const reach = long ? { everyCall: true } : { only: writing };

test.for(long ? plans : [...quick, { error: 'EPERM', lasting: false }])(
  '$error at every step of a write (lasting: $lasting)',
  (plan) => failAtEveryStep((folder) => write(`${folder}/a.txt`), { ...plan, everyCall: true }),
);

test.for(long ? plans : quick)('$error at every step of a batch (lasting: $lasting)', (plan) =>
  failAtEveryStep((folder) => below(folder, everyKind), {
    ...plan,
    ...(plan.error === 'EPERM' ? { only: writing } : reach),
  }),
);

test.for(long ? plans : quick)(
  '$error at every step of a move across drives (lasting: $lasting)',
  (plan, { skip }) => {
    const other = otherDrive() ?? skip();
    return failAtEveryStep((folder) => move(`${folder}/d`, `${other}/d`), { ...plan, ...reach }, [other]);
  },
);

test('a file that is held for a moment is waited for, and one that stays held is left as it was', async () => {
  const space = workspace({ 'a.txt': 'old' });
  const { serve: start, arm } = faults(space);
  const server = await start();
  arm({ only: '^rename .*new ', at: 1, error: 'EPERM', lasting: true });
  const before = space.tree();
  expect((await send(server, write('a.txt'))).text).toMatch(/another program.*Nothing was changed/);
  expect(space.tree()).toEqual(before);
  arm({ only: '^rename .*new ', at: 1, error: 'EBUSY' });
  await send(server, write('a.txt'));
  expect(space.read('a.txt')).toBe('new\n');
});

test('a lock whose mark could not be written is never taken without one', async () => {
  const space = workspace();
  const { serve: start, arm } = faults(space);
  const server = await start();
  await recover(space);
  arm({ only: '^write .*/locks/', at: 1, error: 'ENOSPC' });
  await send(server, write('a.txt'));
  await server.ok('write_file', { path: 'a.txt', content: '' });
  const locks = join(space.home, 'locks');
  for (const name of readdirSync(locks)) expect(readdirSync(join(locks, name))).toEqual([name]);
});

test('a folder that vanishes is not made again, and works once it is back', async () => {
  const server = await startServer({ 'a.txt': 'old' });
  await send(server, remove('a.txt'));
  const { changeId } = server.log().at(-1);
  renameSync(server.folder, `${server.folder}-away`);
  expect((await send(server, write('n/b.txt'))).code).toBe('OFFLINE');
  await expect(undo(server, changeId)).rejects.toMatchObject({ code: 'OFFLINE' });
  expect(readdirSync(server.base)).not.toContain('docs');
  renameSync(`${server.folder}-away`, server.folder);
  await undo(server, changeId);
  expect(await server.ok('read_text_file', { path: 'a.txt' })).toBe('old');
});

test('corrupt settings allow nothing, and mended ones hold from the next call', async () => {
  const space = workspace({ 'own.txt': 'TOP SECRET' });
  fill(space.home, { 'settings.json': '' });
  const server = await serve(space);
  const before = space.tree();
  const { tools } = await server.client.listTools();
  const calls = tools.flatMap(({ name }) => (reading[name] ?? changing[name])?.('own.txt') ?? []);
  const broken = [
    '',
    '{"format":1,"folders":[',
    '\0\0\0',
    'null',
    '{"format":2}',
    '{"format":1,"paused":"yes"}',
  ];
  for (const text of broken) {
    writeFileSync(join(space.home, 'settings.json'), text);
    for (const call of calls) expect((await send(server, call)).code).toBe('SETTINGS_UNREADABLE');
  }
  expect(space.tree()).toEqual(before);
  space.settings({});
  await server.ok('read_text_file', { path: 'own.txt' });
});
