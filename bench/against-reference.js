// The eleven kinds of work that make the headline figure, at their usual size and at ten times that.
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { copyPackage, filesBelow, flatFolder, linkTree, put, text } from './inputs.js';
import { ms, race, table, times } from './measure.js';

/** Follows the notes of cut answers to the end, so that both servers deliver the same. */
async function whole(server, tool, input) {
  let all = '';
  for (let rest = input; rest;) {
    const answer = await server.call(tool, rest);
    const note = answer.endsWith('}]') ? answer.lastIndexOf('\n[Cut: ') : -1;
    all += note < 0 ? answer : answer.slice(0, tool.startsWith('read') ? note : note + 1);
    rest = note >= 0 && JSON.parse(answer.slice(answer.indexOf('{', note), -1));
  }
  return all;
}

const count = (answer, part) => answer.split(part).length - 1;

function workAt(scale, { folder, tree }) {
  const at = (name) => join(folder, `${name}-${scale}`);
  const read = (bytes) => {
    const content = text(bytes * scale);
    return ['read_text_file', { path: put(at(`read-${bytes}`), content) }, (answer) => answer === content];
  };
  const listed = () => (flatFolder(at('flat'), 500 * scale), { path: at('flat') });
  const allListed = (answer) => count(answer, '[FILE]') === 500 * scale;
  const copies = (name, make) =>
    Array.from({ length: scale }, (_, index) => make(join(at(name), `copy-${index}`)));
  return {
    'Read 4 KB': () => read(4096),
    'File info': () => [
      'get_file_info',
      { path: put(at('info'), 'x'.repeat(4096 * scale)) },
      (answer) => answer.startsWith(`size: ${4096 * scale}\n`),
    ],
    'List 500 entries': () => ['list_directory', listed(), allListed],
    'Read 37 KB': () => read(37_000),
    'Read 50 small files in a call': () => {
      // Ten times the files at a tenth of the size, since one answer holds 100 KB.
      const content = text(1000 / scale);
      return [
        'read_multiple_files',
        { paths: flatFolder(at('small'), 50 * scale, () => content) },
        (answer) => count(answer, content) === 50 * scale,
      ];
    },
    'List 500 with sizes': () => ['list_directory_with_sizes', listed(), allListed],
    'Tree of one npm package': () => {
      const [files] = copies('package', (to) => copyPackage('zod', to));
      const check = (answer) =>
        JSON.parse(answer) &&
        (count(answer, '"file"') === files * scale || (scale > 1 && answer.includes('"cut"')));
      return ['directory_tree', { path: scale === 1 ? join(at('package'), 'copy-0') : at('package') }, check];
    },
    'Last 1,000 lines': () => {
      const content = text(3e6 * scale).trimEnd();
      const last = content
        .split('\n')
        .slice(-1000 * scale)
        .join('\n');
      return [
        'read_text_file',
        { path: put(at('log'), content), tail: 1000 * scale },
        (answer) => answer === last,
        { max_size: 800_000 },
      ];
    },
    'Preview of an edit in 3 MB': () => {
      const edits = [{ oldText: `value${25_000 * scale} =`, newText: 'edited =' }];
      return [
        'edit_file',
        { path: put(at('edit'), text(3e6 * scale)), edits, dryRun: true },
        (answer) => answer.includes('+  const edited ='),
      ];
    },
    'Find by name in 27,000 files': () => {
      if (scale > 1) copies('forest', (to) => linkTree(tree, to));
      const found = filesBelow(tree).filter((path) => path.endsWith('.yml')).length * scale;
      return [
        'search_files',
        { path: scale > 1 ? at('forest') : tree, pattern: '**/*.yml' },
        (answer) => count(answer, '.yml') === found,
      ];
    },
  };
}

const leastSpeedUps = [1, 1, 1, 1.2, 2.5, 3, 3, 3, 3, 35];

export async function againstReference(place, wanted, scales) {
  const row = table('Against the reference server', [
    'Work',
    'Reference',
    'Gatefold',
    'Speed-up',
    'Aim',
    ...scales.slice(1).map((scale) => `At ${scale} times the size`),
  ]);
  const ratios = [];
  const report = (name, [[theirs, ours], ...larger], aim) => {
    ratios.push(theirs / ours);
    row(
      name,
      ms(theirs),
      ms(ours),
      times(theirs / ours),
      `${aim}x`,
      ...larger.map(([one, other]) => `${ms(one)}, ${ms(other)}: ${times(one / other)}`),
    );
  };
  const starts = [place.startReference, place.startGatefold];
  if (wanted('Start to tool list')) {
    // Gatefold saves its compiled code a second into its very first run.
    await place.startGatefold().then((first) => setTimeout(1500).then(first.close));
    const check = async (server) => (await server.close(), server.tools.length >= 14);
    report(
      'Start to tool list',
      [
        await race(
          starts.map((run) => ({ run, check })),
          5,
        ),
      ],
      2,
    );
  }
  const servers = await Promise.all(starts.map((start) => start()));
  for (const [index, name] of Object.keys(workAt(1, place)).entries()) {
    if (!wanted(name)) continue;
    const results = [];
    for (const scale of scales) {
      const [tool, input, check, onlyOurs] = workAt(scale, place)[name]();
      results.push(
        await race(
          servers.map((server, ours) => ({
            run: () => whole(server, tool, { ...input, ...(ours && onlyOurs) }),
            check,
          })),
        ),
      );
    }
    report(name, results, leastSpeedUps[index]);
  }
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  if (ratios.length > 1) row(`**Geometric mean of ${ratios.length}**`, '', '', `**${times(mean)}**`, '3x');
  await Promise.all(servers.map((server) => server.close()));
}
