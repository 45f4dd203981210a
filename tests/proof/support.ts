import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, test as anywhere } from 'vitest';
import { History } from '../../src-server/changes/history.ts';
import { replaceFile } from '../../src-server/home/replace-file.ts';
import { fill, serve, serverPath } from '../support/server.ts';

/** scripts/soak.js sets this, to the file that collects the figures. */
const figuresFile = process.env.GATEFOLD_SOAK;
export const long = figuresFile !== undefined;
export const seed = Number(process.env.GATEFOLD_SEED ?? 1);

/** These tests need links, modes and signals. */
export const test = anywhere.skipIf(process.platform === 'win32');

export function figure(name, count) {
  if (long) appendFileSync(figuresFile, `${JSON.stringify([name, count])}\n`);
}

export const noBrake = ['--brake-files', '100000000', '--brake-bytes', '1000000000000000'];

/** A scratch folder on another drive than the workspace's, where there is one. */
export function otherDrive() {
  if (!existsSync('/dev/shm') || statSync('/dev/shm').dev === statSync(tmpdir()).dev) return undefined;
  const folder = realpathSync(mkdtempSync('/dev/shm/gatefold-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function empty(folder) {
  for (const name of existsSync(folder) ? readdirSync(folder) : [])
    rmSync(join(folder, name), { recursive: true });
}

/** Files, a script, a private folder, an empty one and links. */
export function plant(folder) {
  fill(folder, { 'a.txt': 'one\n', 'b.txt': 'two\n', 'd/run.sh': 'echo\n', 'd/e/f.txt': 'deep\n', 'g/': '' });
  chmodSync(join(folder, 'd/run.sh'), 0o755);
  chmodSync(join(folder, 'b.txt'), 0o640);
  chmodSync(join(folder, 'd/e'), 0o700);
  symlinkSync('../a.txt', join(folder, 'd/link'));
}

export const write = (path, content = 'new\n') => ({ tool: 'write_file', path, content });
export const append = (path, content = 'more\n') => ({ tool: 'append_file', path, content });
export const edit = (path, oldText, newText) => ({ tool: 'edit_file', path, edits: [{ oldText, newText }] });
export const mkdir = (path) => ({ tool: 'create_directory', path });
export const remove = (path) => ({ tool: 'delete_file', path, recursive: true });
export const move = (source, destination, overwrite = false) => ({
  tool: 'move_file',
  source,
  destination,
  overwrite,
});
export const copy = (source, destination, overwrite = false) => ({
  tool: 'copy_file',
  source,
  destination,
  overwrite,
});
export const batch = (...changes) => ({ tool: 'apply_changes', changes });

/** On a planted folder: every kind of step, over several phases. */
export const everyKind = batch(
  edit('a.txt', 'one', 'uno'),
  append('d/e/f.txt'),
  copy('d/e', 'n/copy'),
  move('d', 'g/d'),
  move('a.txt', 'b.txt', true),
  remove('g/d/e'),
  move('b.txt', 'B.txt'),
  write('a.txt'),
);

export const send = (server, { tool, ...args }) => server.call(tool, args);

/** Makes a change that must succeed, and returns its id. */
export async function change(space, server, { tool, ...args }) {
  await server.ok(tool, args);
  return space.log().at(-1).changeId;
}

export const undo = (space, changeId, onConflict = 'refuse') =>
  new History(space.home).undo({ kind: 'change', changeId }, onConflict);

export const recover = (space) => new History(space.home).maintain();

/** What the log says became of changes that were begun, in order. */
export const fates = (space) =>
  space.log().flatMap(({ outcome }) => (outcome === 'applied' || outcome === 'rolled-back' ? outcome : []));

/** The means to run the built server under faults.cjs. */
export function faults(space) {
  const file = join(space.base, 'faults.json');
  let round = 0;
  const arm = (plan = {}) => {
    writeFileSync(`${file}.trace`, '');
    // The server may be reading the plan at this moment, for the handshake's last message.
    replaceFile(file, JSON.stringify({ round: ++round, within: '/gatefold-', ...plan }));
  };
  arm();
  const node = ['--require', join(import.meta.dirname, 'faults.cjs')];
  const env = { FAULTS: file };
  return {
    arm,
    /** The calls that were counted since `arm`. */
    trace: () => readFileSync(`${file}.trace`, 'utf8').split('\n').slice(0, -1),
    serve: (folders = [space.folder]) => serve(space, { node, env, args: [...folders, ...noBrake] }),
    killCommand(plan, ...args) {
      arm({ signal: 'SIGKILL', ...plan });
      const command = [...node, serverPath, ...args, '--home', space.home];
      return spawnSync(process.execPath, command, { env: { ...process.env, ...env } }).signal === 'SIGKILL';
    },
    /** Runs a server for one call, or for none, with SIGKILL as planned. Returns whether it struck. */
    async kill(plan, call, folders = [space.folder]) {
      arm({ signal: 'SIGKILL', torn: true, ...plan });
      const child = spawn(
        process.execPath,
        [...node, serverPath, 'serve', ...folders, '--home', space.home],
        {
          env: { ...process.env, ...env },
          stdio: ['pipe', 'pipe', 'ignore'],
        },
      );
      child.stdin.on('error', () => {});
      const { tool: name, ...args } = call ?? {};
      const messages = [
        hello,
        { method: 'notifications/initialized' },
        call ? { id: 1, method: 'tools/call', params: { name, arguments: args } } : { id: 1, method: 'ping' },
      ];
      child.stdin.write(messages.map((each) => `${JSON.stringify({ jsonrpc: '2.0', ...each })}\n`).join(''));
      child.stdout.on('data', (chunk) => /"id":1\b/.test(chunk) && child.stdin.end());
      return (await once(child, 'exit'))[1] === 'SIGKILL';
    },
  };
}

export const hello = {
  id: 0,
  method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } },
};
