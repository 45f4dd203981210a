import { statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect } from 'vitest';
import { serve, treeOf, workspace } from '../support/server.ts';
import { anyChanges } from './arbitrary-changes.ts';
import {
  batch,
  empty,
  everyKind,
  fates,
  faults,
  figure,
  long,
  move,
  otherDrive,
  plant,
  recover,
  seed,
  send,
  test,
  undo,
  write,
} from './support.ts';

/** A change on a planted folder, with the trees on both sides of it and the calls that lie between. */
async function rehearse(change, others = [], always = {}) {
  const space = workspace();
  const folders = [space.folder, ...others];
  const { kill, trace } = faults(space);
  const trees = () => folders.map((folder) => treeOf(folder));
  const run = (at) => {
    for (const folder of [...folders, space.home]) empty(folder);
    plant(space.folder);
    return kill({ ...always, at }, typeof change === 'function' ? change(space) : change, folders);
  };
  plant(space.folder);
  const before = trees();
  await run(0);
  const [after, calls] = [trees(), trace()];
  expect(fates(space)).toEqual(['applied']);

  /** Returns which side it is on. */
  const expectWhole = async (when) => {
    const said = new Set(fates(space));
    expect(said.size, when).toBeLessThan(2);
    expect(trees(), when).toEqual(said.has('applied') ? after : before);
    expect(
      space.log().flatMap(({ message }) => message ?? []),
      when,
    ).toEqual([]);
    expect(statSync(join(space.home, 'changes/intent'), { throwIfNoEntry: false })?.size ?? 0).toBe(0);
    if (said.has('applied')) {
      await undo(space, space.log().find(({ outcome }) => outcome === 'applied').changeId);
      expect(trees(), `undo, ${when}`).toEqual(before);
    }
    return [...said][0];
  };
  return {
    space,
    folders,
    calls,
    run,
    expectWhole,
    killRecovery: (at) => kill({ ...always, at }, undefined, folders),
  };
}

/** The calls before the intent, and those on modes, log and lock, are alike in every change: the quick mode kills at them once. */
async function killAtEveryStep({ space, calls, run, expectWhole }, fromStart = long) {
  const intent = calls.findIndex((call) => call.endsWith('/intent'));
  const journal = calls.findIndex((call) => /changes\/.*jsonl$/.test(call));
  let kills = 0;
  for (const [index, call] of calls.entries()) {
    if (!fromStart && (index < intent || (!long && /^fchmod|\/(log|locks)\/./.test(call)))) continue;
    expect(await run(index + 1), call).toBe(true);
    await recover(space);
    const expected = index > journal ? 'applied' : index > intent ? 'rolled-back' : undefined;
    expect(await expectWhole(`killed at ${call}`)).toBe(expected);
    kills++;
  }
  figure('kills', kills);
  return kills;
}

/** Kills the commit at the first call that matches, and then each recovery one step later than the last. */
async function killRecoveryAtEveryStep({ space, calls, run, expectWhole, killRecovery }, pattern) {
  const first = calls.findIndex((call) => pattern.test(call)) + 1;
  for (let at = 1, struck = true; struck; at++) {
    expect(await run(first)).toBe(true);
    struck = await killRecovery(at);
    // A server that lived has recovered by itself.
    if (struck) await recover(space);
    expect(await expectWhole(`recovery killed at ${at}`)).toBeDefined();
    figure('kills', 1 + Number(struck));
    figure('kills during recovery', Number(struck));
  }
}

const beforeJournal = /^write .*changes\/.*jsonl$/;
const acrossDrives = (other) => (space) => move(space.path('d'), join(other, 'moved'));

test('SIGKILL at every step of a write', async () => {
  await killAtEveryStep(await rehearse(write('a.txt')), true);
});

test('SIGKILL at every step of a write, where there are no hard links', async () => {
  await killAtEveryStep(await rehearse(write('a.txt'), [], { noLinks: true }));
});

test('SIGKILL at every step of a batch', async () => {
  await killAtEveryStep(await rehearse(everyKind));
});

test('SIGKILL at every step of a move across drives', async ({ skip }) => {
  const other = otherDrive() ?? skip();
  await killAtEveryStep(await rehearse(acrossDrives(other), [other]));
});

test('SIGKILL at every step of a recovery', async () => {
  const short = batch(write('a.txt'), move('a.txt', 'g/a.txt'), move('b.txt', 'a.txt'));
  await killRecoveryAtEveryStep(await rehearse(long ? everyKind : short), beforeJournal);
  const other = long && otherDrive();
  if (other) await killRecoveryAtEveryStep(await rehearse(acrossDrives(other), [other]), beforeJournal);
  if (long) await killRecoveryAtEveryStep(await rehearse(everyKind), /^unlink .*\.old$/);
});

test('SIGKILL at every step of random batches', async ({ skip }) => {
  if (!long) skip();
  let kills = 0;
  for (const changes of fc.sample(anyChanges(25), { seed, numRuns: 100 })) {
    const space = workspace();
    plant(space.folder);
    const server = await serve(space);
    const accepted = [];
    for (const change of changes) if (!(await send(server, change)).isError) accepted.push(change);
    await server.client.close();
    if (fates(space).length > 2) kills += await killAtEveryStep(await rehearse(batch(...accepted)), false);
    if (kills >= 700) break;
  }
  expect(kills).toBeGreaterThanOrEqual(700);
});
