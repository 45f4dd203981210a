import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { fill, serve, treeOf, workspace } from '../support/server.ts';
import {
  append,
  batch,
  copy,
  edit,
  figure,
  long,
  mkdir,
  move,
  noBrake,
  recover,
  remove,
  send,
  test,
  write,
} from './support.ts';
import { reading } from './tool-uses.ts';

// Elsewhere the system has no calls relative to a held folder, and docs/security.md says what is left.
const onLinux = test.skipIf(process.platform !== 'linux');
const leak = /SECRET|confidential|12345|12\.06/;

/** Both sides have the same names, so that a call which is led outside finds what it asks for. */
function arena() {
  const space = workspace({
    'swap/in/a.txt': 'top\n',
    'swap/in/b.txt': 'top\n',
    'own.txt': '',
    'leaf.txt': 'top\n',
  });
  const secret = 'top SECRET\n'.padEnd(12_345, '.');
  fill(space.outside, {
    'in/a.txt': secret,
    'in/b.txt': secret,
    'in/confidential.txt': secret,
    'confidential.txt': secret,
  });
  return space;
}

function startSwapper(space, name, target) {
  const [parked, link] = ['parked', 'link'].map((use) => space.path(`${name}.${use}`));
  symlinkSync(target, link);
  const child = spawn(
    process.execPath,
    [join(import.meta.dirname, 'swapper.cjs'), space.path(name), parked, link],
    {
      stdio: ['pipe', 'inherit', 'inherit'],
    },
  );
  const ended = once(child, 'exit');
  const stop = async () => (child.stdin.end(), (await ended)[0]);
  onTestFinished(async () => void (await stop()));
  return stop;
}

async function race(space, attempts, callsOf) {
  const server = await serve(space, { args: [space.folder, ...noBrake] });
  const outside = treeOf(space.outside);
  const stops = [
    startSwapper(space, 'swap', space.outside),
    startSwapper(space, 'leaf.txt', join(space.outside, 'in/a.txt')),
  ];
  const tally = { served: 0, refused: 0 };
  let metLink = 0;
  for (let round = 0; tally.served + tally.refused < attempts; round++) {
    for (const answer of await Promise.all(callsOf(round).map((call) => send(server, call)))) {
      // Scratch folders have random names.
      expect(JSON.stringify(answer).replace(/[\w-]*gatefold-[\w-]*/g, '')).not.toMatch(leak);
      if (answer.code === 'OUTSIDE') metLink++;
      tally[answer.isError ? 'refused' : 'served']++;
    }
  }
  for (const stop of stops) expect(await stop()).toBe(0);
  await recover(space);
  expect(treeOf(space.outside)).toEqual(outside);
  expect(
    Object.entries(space.tree()).filter((entry) =>
      /SECRET|confidential|^(.*\/)?\.gatefold-/.test(entry.join(' ').replace(/ -> .*/, '')),
    ),
  ).toEqual([]);
  // Both states were met, so the race was live.
  expect(Math.min(tally.served, metLink)).toBeGreaterThan(attempts / 100);
  figure('attempts under a link swapper', tally.served + tally.refused);
  figure('of those, served from inside', tally.served);
}

onLinux('a link swapper leads no read, listing or search outside', async () => {
  const { read_file, read_text_file, read_media_file, read_multiple_files, get_file_info, ...others } =
    reading;
  const { list_directory, list_directory_with_sizes, directory_tree, search_files, search_content } = others;
  await race(arena(), long ? 70_000 : 3000, (round) => [
    ...[read_file, read_text_file, read_media_file, read_multiple_files, get_file_info].flatMap((use) => [
      ...use('swap/in/a.txt'),
      ...use('leaf.txt'),
    ]),
    ...[list_directory, list_directory_with_sizes, directory_tree, search_files].flatMap((use) => [
      ...use('swap/in'),
      ...use('swap'),
    ]),
    ...directory_tree('.'),
    { ...edit('swap/in/a.txt', 'top', 'x'), dryRun: true },
    ...(round % 4 === 0 ? search_content(round % 8 === 0 ? '.' : 'swap/in') : []),
  ]);
});

onLinux('a link swapper leads no change outside, and no work file stays', async () => {
  await race(arena(), long ? 30_000 : 1200, (round) => [
    write('swap/in/b.txt', `top ${round % 100}\n`),
    edit('swap/in/a.txt', 'top', round % 100 === 0 ? 'top ' : 'top'),
    append('swap/in/a.txt', '.'),
    write('swap/in/new/c.txt', `${round}`),
    mkdir('swap/in/new/folder'),
    copy('swap/in/a.txt', `copies/${round % 50}.txt`, true),
    copy('own.txt', 'swap/in/own.txt', true),
    move('swap/in/own.txt', 'back.txt', true),
    move('swap/in/b.txt', 'swap/in/moved.txt', true),
    remove('swap/in/new'),
    batch(
      write('swap/in/x.txt'),
      move('swap/in/x.txt', 'swap/in/y/x.txt'),
      copy('swap/in/y', 'swap/in/z'),
      remove('swap/in/y'),
      remove('swap/in/z'),
    ),
    copy('swap/in', `trees/${round}`),
  ]);
});

onLinux('a folder that becomes a link between two calls is not followed by an undo', async () => {
  const space = arena();
  const server = await serve(space);
  await send(server, remove('swap/in/a.txt'));
  renameSync(join(space.outside, 'in/a.txt'), join(space.outside, 'in/c.txt'));
  renameSync(space.path('swap'), space.path('real'));
  symlinkSync(space.outside, space.path('swap'));
  const outside = treeOf(space.outside);
  const { changeId } = space.log().at(-1);
  expect(space.command('undo', changeId).stderr).toMatch(/swap" \(occupied\)/);
  expect(space.command('undo', changeId, '--on-conflict', 'overwrite').status).toBe(0);
  expect(space.read('swap/in/a.txt')).toBe('top\n');
  expect(treeOf(space.outside)).toEqual(outside);
});
