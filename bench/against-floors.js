// Work that the reference does not do, or not durably, against the least that it could cost.
import { execFile } from 'node:child_process';
import {
  closeSync,
  existsSync,
  fdatasyncSync,
  fsyncSync,
  openSync,
  readFileSync,
  renameSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { rgPath } from '@vscode/ripgrep';
import { flatFolder, put, text } from './inputs.js';
import { median, ms, race, table, times } from './measure.js';

/**
 * The file calls that any overwrite needs which keeps the old version and survives a crash: old version, intent,
 * new file, journal. `flushes` gets the time of each run that was spent inside its six flushes.
 */
function bareWrite(folder, content) {
  const [intent, journal] = ['intent', 'journal'].map((name) => openSync(put(join(folder, name), ''), 'a'));
  const held = openSync(folder, 'r');
  const flushes = [];
  const timed = (flush, descriptor) => {
    const began = performance.now();
    flush(descriptor);
    flushes[flushes.length - 1] += performance.now() - began;
  };
  const fresh = (name) => {
    const descriptor = openSync(join(folder, name), 'w');
    writeSync(descriptor, content);
    timed(fsyncSync, descriptor);
    closeSync(descriptor);
  };
  const line = (descriptor) => {
    writeSync(descriptor, content.slice(0, 600));
    timed(fdatasyncSync, descriptor);
  };
  return {
    flushes,
    run() {
      flushes.push(0);
      fresh(`version-${flushes.length}`);
      timed(fsyncSync, held);
      line(intent);
      fresh('new');
      renameSync(join(folder, 'new'), join(folder, 'file'));
      timed(fsyncSync, held);
      line(journal);
    },
    check: () => readFileSync(join(folder, 'file'), 'utf8') === content,
    close: () => [intent, journal, held].forEach((descriptor) => closeSync(descriptor)),
  };
}

export async function againstFloors({ folder, tree, startReference, startGatefold }, wanted) {
  const row = table('Against the least that the work could cost', [
    'Work',
    'Yardstick',
    'Gatefold',
    'Of the yardstick',
    'Aim',
  ]);
  const servers = [await startReference(), await startGatefold()];
  const [reference, gatefold] = servers;

  for (const [kind, query] of [
    ['rare', 'maxEditLength'],
    ['common', 'function'],
  ]) {
    const name = `Content search, ${kind} word`;
    if (!wanted(name)) continue;
    const flags = [
      '--no-config',
      '--hidden',
      '--ignore-case',
      '--fixed-strings',
      '--line-number',
      query,
      tree,
    ];
    const [bare, ours] = await race(
      [
        {
          run: () => promisify(execFile)(rgPath, flags, { maxBuffer: 2 ** 30, encoding: 'buffer' }),
          check: ({ stdout }) => stdout.includes(query),
        },
        {
          run: () => gatefold.call('search_content', { path: tree, query }),
          check: (answer) => answer.includes(query),
        },
      ],
      4,
    );
    row(name, `ripgrep: ${ms(bare)}`, ms(ours), times(ours / bare), '1.15x or less');
  }

  if (wanted('Durable write of 4 KB')) {
    const body = text(4096);
    let serial = 0;
    const bare = bareWrite(join(folder, 'bare'), body);
    const [theirs, ours, least] = await race(
      servers
        .map((server, index) => {
          const path = put(join(folder, `written-${index}.txt`), body);
          return {
            run: () => server.call('write_file', { path, content: `${++serial}${body}` }),
            check: () => readFileSync(path, 'utf8') === `${serial}${body}`,
          };
        })
        .concat(bare),
      3,
    );
    bare.close();
    const flushes = median(bare.flushes);
    row(
      'Durable write of 4 KB',
      `reference ${ms(theirs)} + flushes ${ms(flushes)}`,
      ms(ours),
      times(ours / (theirs + flushes)),
      '1.5x or less',
    );
    row('The same', `its bare file calls, with no server: ${ms(least)}`, ms(ours), times(ours / least), '');
  }

  if (wanted('1,000 moves')) {
    const [theirs, ours] = await race(
      servers.map((server, index) => {
        let moves = flatFolder(join(folder, `moves-${index}`), 1000).map((path) => ({
          source: `${path}.moved`,
          destination: path,
        }));
        return {
          prepare: () =>
            (moves = moves.map(({ source, destination }) => ({ source: destination, destination: source }))),
          async run() {
            if (server === reference) for (const move of moves) await server.call('move_file', move);
            else
              await server.call('apply_changes', {
                changes: moves.map((move) => ({ tool: 'move_file', ...move })),
              });
          },
          check: () =>
            moves.every(({ source, destination }) => existsSync(destination) && !existsSync(source)),
        };
      }),
    );
    row(
      '1,000 moves',
      `1,000 calls to the reference: ${ms(theirs)}`,
      ms(ours),
      times(ours / theirs),
      'under 1x',
    );
  }
  await Promise.all(servers.map((server) => server.close()));
}
