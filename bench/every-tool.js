// Every tool, over stdio and HTTP, on a small input and a large one.
import { existsSync, readFileSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { Jimp } from 'jimp';
import { runnerImport } from 'vite';
import { copyPackage, flatFolder, linkTree, put, text } from './inputs.js';
import { ms, race, table } from './measure.js';

const { module: made } = await runnerImport(join(import.meta.dirname, '../tests/documents/made-files.ts'));
const repeat = (length, make) => Array.from({ length }, (_, index) => make(index));
const sentence = (index) => `Clause ${index} says that the rent is due on the first day of the month.`;
const pdfPage = (page) =>
  repeat(40, (line) => made.placed(sentence(page * 40 + line), 50, 780 - line * 16)).join('');
const paragraph = (index) => `<w:p><w:r><w:t>${sentence(index)}</w:t></w:r></w:p>`;
const sheetRow = (index) =>
  `<row><c t="inlineStr"><is><t>Clause ${index}</t></is></c>${repeat(9, (cell) => `<c><v>${index * cell}</v></c>`).join('')}</row>`;

const documents = [
  ['pdf', 'a PDF of 1; 300 pages', (large) => made.pdf(repeat(large ? 300 : 1, pdfPage))],
  [
    'docx',
    'a DOCX of 40; 12,000 paragraphs',
    (large) => made.docx(repeat(large ? 12_000 : 40, paragraph).join('')),
  ],
  [
    'xlsx',
    'an XLSX of 40; 50,000 rows',
    (large) => made.xlsx(repeat(large ? 50_000 : 40, sheetRow).join('')),
  ],
];

async function photo(path, width) {
  const image = new Jimp({ width, height: (width * 3) / 4 });
  image.scan((x, y, at) =>
    image.bitmap.data.writeUInt32BE(
      (((x * y) % 251) * 0x1000000 + (x % 255) * 0x10000 + (y % 255) * 0x100 + 255) >>> 0,
      at,
    ),
  );
  return put(path, await image.getBuffer('image/jpeg', { quality: 85 }));
}

/** Each row: its name, its tool, and for each size a function that makes the input and the check. */
function rowsIn(folder, tree) {
  const at = (name) => join(folder, 'every', name);
  const clear = (name) => rmSync(at(name), { recursive: true, force: true });
  const file = (large) => put(at(`file-${large}.txt`), text(large ? 5e6 : 2000));
  const source = (large) =>
    large ? (existsSync(at('package')) || copyPackage('zod', at('package')), at('package')) : file(false);
  const has = (part) => (answer) => answer.includes(part);
  let serial = 0;
  return [
    [
      'read_text_file: 2 KB; a page deep in 5 MB',
      (large) => ({ input: { path: file(large), offset: large ? 70_000 : 1 }, check: has('lookUp') }),
    ],
    ...documents.map(([ending, words, make]) => [
      `read_text_file: ${words}`,
      (large) => {
        const path = put(at(`${large}.${ending}`), make(large));
        // A new time keeps its text out of the cache.
        return {
          input: { path },
          prepare: () => utimesSync(path, ++serial, serial),
          check: has('Clause 39'),
        };
      },
    ]),
    [
      'read_media_file: a photo of 400; 4,000 pixels',
      async (large) => ({
        input: { path: await photo(at(`${large}.jpg`), large ? 4000 : 400) },
        check: (answer) => answer.length > 100,
      }),
    ],
    [
      'read_multiple_files: 2; 20 files of 50 KB',
      (large) => ({
        input: { paths: flatFolder(at(`some-${large}`), large ? 20 : 2, () => text(5e4)) },
        check: has('lookUp'),
      }),
    ],
    ...['list_directory', 'list_directory_with_sizes', 'directory_tree'].map((tool) => [
      `${tool}: 10; 20,000 entries`,
      (large) => ({
        input: {
          path: (flatFolder(at(`flat-${large}`), large ? 20_000 : 10, () => ''), at(`flat-${large}`)),
        },
        check: has('.txt'),
      }),
    ]),
    [
      'search_files: a part of a name in 1 package; 27,000 files',
      (large) => ({ input: { path: large ? tree : source(true), query: 'readme' }, check: has('README') }),
    ],
    [
      'search_content: a regex in 1 package; 27,000 files',
      (large) => ({
        input: { path: large ? tree : source(true), query: 'TODO:? \\w+', regex: true },
        check: has('TODO'),
      }),
    ],
    ['get_file_info: a file; a folder', (large) => ({ input: { path: source(large) }, check: has('size:') })],
    ['list_allowed_directories: one folder', () => ({ input: {}, check: has(folder) })],
    [
      'write_file: a new file of 2 KB; 5 MB',
      (large) => {
        const input = { path: at('new.txt'), content: text(large ? 5e6 : 2000) };
        return {
          input,
          prepare: () => clear('new.txt'),
          check: () => statSync(input.path).size === input.content.length,
        };
      },
    ],
    [
      'edit_file: in 2 KB; 5 MB',
      (large) => {
        const input = { path: file(large), edits: [{ oldText: 'value7 =', newText: '' }] };
        return {
          input,
          prepare: () => (input.edits[0].newText = `/* ${++serial} */ value7 =`),
          check: has('+  const'),
        };
      },
    ],
    [
      'append_file: to 2 KB; 5 MB',
      (large) => {
        const input = { path: file(large) };
        return {
          input,
          prepare: () => (input.content = `${++serial}\n`),
          check: () => readFileSync(input.path, 'utf8').endsWith(input.content),
        };
      },
    ],
    [
      'create_directory: 1; 10 levels',
      (large) => {
        const path = at(`made${'/level'.repeat(large ? 9 : 0)}`);
        return { input: { path }, prepare: () => clear('made'), check: () => existsSync(path) };
      },
    ],
    [
      'move_file: a file; a package',
      (large) => {
        const input = { source: source(large), destination: at('moved') };
        return { input, check: () => (renameSync(input.destination, input.source), true) };
      },
    ],
    [
      'copy_file: a file; a package',
      (large) => ({
        input: { source: source(large), destination: at('copy') },
        prepare: () => clear('copy'),
        check: () => existsSync(at('copy')),
      }),
    ],
    [
      'delete_file: a file; a package',
      (large) => ({
        input: { path: at('doomed'), recursive: true },
        prepare: () => (large ? linkTree(source(true), at('doomed')) : put(at('doomed'), `${++serial}`)),
        check: () => !existsSync(at('doomed')),
      }),
    ],
    [
      'apply_changes: 5; 500 new files',
      (large) => {
        const changes = Array.from({ length: large ? 500 : 5 }, (_, index) => ({
          tool: 'write_file',
          path: at(`batch/${index}.md`),
          content: `${index}`,
        }));
        return {
          input: { changes },
          prepare: () => clear('batch'),
          check: () => changes.every(({ path }) => existsSync(path)),
        };
      },
    ],
  ];
}

export async function everyTool({ folder, tree, startGatefold, startOverHttp }, wanted) {
  const row = table('Every tool', [
    'Tool: small; large input',
    'Small, stdio',
    'Small, HTTP',
    'Large, stdio',
    'Large, HTTP',
  ]);
  const servers = [await startGatefold(), await startOverHttp()];
  for (const [name, make] of rowsIn(folder, tree)) {
    if (!wanted(`Every tool: ${name}`)) continue;
    const results = [];
    for (const large of [false, true]) {
      const { input, prepare, check } = await make(large);
      results.push(
        ...(await race(
          servers.map((server) => ({ prepare, check, run: () => server.call(name.split(':')[0], input) })),
          0.6,
        )),
      );
    }
    row(name, ...results.map(ms));
  }
  await Promise.all(servers.map((server) => server.close()));
}
