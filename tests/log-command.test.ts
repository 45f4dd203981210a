import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { listLogFiles } from '../src-server/log/files.ts';
import { LogWriter } from '../src-server/log/writer.ts';
import { serverPath, workspace } from './support/server.ts';
import { gatefold, run } from './transports/served.ts';

function homeWith(names) {
  const { home } = workspace();
  const writer = new LogWriter(home);
  for (const name of names) {
    writer.append({
      client: name,
      connection: 'c',
      tool: 'read_file',
      effect: 'read',
      paths: [name],
      outcome: 'ok',
    });
  }
  return home;
}
const linesOf = ({ stdout }) => stdout.trimEnd().split('\n');

test('an empty log says so, and is no error', async () => {
  const { home } = workspace();
  expect(await gatefold('log', '--home', home)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('no records'),
  });
  expect(await gatefold('log', '--json', '--home', home)).toEqual({ code: 0, stdout: '', stderr: '' });
});

test('prints a record a line, oldest first, and no name can drive the terminal', async () => {
  const names = ['plain 日本', '\x1b[2J\x9b1m\x7f', 'one\nfake line\r', 'txt\u202e.exe'];
  const home = homeWith(names);
  const [plain, json] = [
    await gatefold('log', '--home', home),
    await gatefold('log', '--json', '--home', home),
  ];
  expect(linesOf(json).map((line) => JSON.parse(line).client)).toEqual(names);
  expect(linesOf(plain)).toHaveLength(4);
  expect(linesOf(plain)[0]).toMatch(/^\S+Z +ok +plain 日本 +read_file +plain 日本$/);
  expect([...linesOf(plain), ...linesOf(json)].join('')).not.toMatch(/[\p{Cc}\u202e]/u);
});

test('--verify names the first bad record, and the rest still prints', async () => {
  const home = homeWith(['a', 'b', 'c']);
  const verify = (...args) => gatefold('log', '--verify', '--home', home, ...args);
  expect(await verify()).toMatchObject({
    code: 0,
    stdout: 'Checked 3 records in 1 file: the log is intact.\n',
  });

  const [{ path, name }] = listLogFiles(home);
  writeFileSync(path, readFileSync(path, 'utf8').replace('"b"', '"x"').slice(0, -9));
  expect(await verify()).toMatchObject({ code: 1, stdout: expect.stringContaining(`${name}, line 2:`) });
  expect(JSON.parse((await verify('--json')).stdout).problems).toEqual([
    { file: name, line: 2, kind: 'chain-broken' },
  ]);
  const printed = await gatefold('log', '--home', home);
  expect([linesOf(printed).length, printed.stderr]).toEqual([2, expect.stringContaining('1 damaged line')]);
});

test('a closed pipe is quiet', async () => {
  const child = spawn(process.execPath, [
    serverPath,
    'log',
    '--home',
    homeWith(Array(2000).fill('x'.repeat(1000))),
  ]);
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]]);
});

test.skipIf(process.platform === 'win32')(
  'a write cut short leaves no torn line, and the next succeeds',
  async () => {
    const { base, home } = workspace();
    const { build } = await import('rolldown');
    await build({
      input: 'src-server/log/writer.ts',
      platform: 'node',
      output: { file: `${base}/writer.cjs`, format: 'cjs' },
    });
    const script = `
    const writer = new (require('./writer.cjs').LogWriter)(process.argv[1]);
    for (const size of [10, 4000, 20]) {
      try {
        writer.append({ client: 'x'.repeat(size), connection: 'c', tool: 't', effect: 'read', paths: [], outcome: 'ok' });
      } catch (error) {
        console.log(error.code);
      }
    }`;
    const limited = await run(
      'sh',
      ['-c', 'ulimit -f 2; exec "$@"', 'sh', process.execPath, '-e', script, home],
      { cwd: base },
    );
    expect(limited.stdout).toBe('DISK_FULL\n');
    expect((await gatefold('log', '--verify', '--home', home)).stdout).toContain(
      '2 records in 2 files: the log is intact',
    );
  },
);
