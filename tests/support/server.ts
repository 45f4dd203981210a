// The built server on real temporary folders, driven by a real MCP client.
import { spawnSync } from 'node:child_process';
import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { onTestFinished } from 'vitest';
import { readLog } from '../../src-server/log/reader.ts';

export const serverPath = join(import.meta.dirname, '../../dist/server/gatefold.cjs');

/** Writes files by relative path. A path that ends in `/` is an empty folder. */
export function fill(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(name.endsWith('/') ? path : dirname(path), { recursive: true });
    if (!name.endsWith('/')) writeFileSync(path, content);
  }
}

/** Everything below a folder: each path with its mode and its bytes or target. */
export function treeOf(folder, lead = '') {
  const tree = {};
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    const stats = lstatSync(path);
    const mode = (stats.mode & 0o7777).toString(8);
    if (stats.isSymbolicLink()) tree[lead + name] = `-> ${readlinkSync(path)}`;
    else if (stats.isDirectory())
      Object.assign(tree, { [`${lead}${name}/`]: mode }, treeOf(path, `${lead}${name}/`));
    else tree[lead + name] = `${mode} ${stats.isFile() ? readFileSync(path, 'latin1') : 'special'}`;
  }
  return tree;
}

/** A scratch place that is removed after the test: `folder` to serve, `outside` beside it, and Gatefold's `home`. */
export function workspace(files = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'gatefold-')));
  onTestFinished(() => rmSync(base, { recursive: true, force: true, maxRetries: 5 }));
  const [folder, outside, home] = ['docs', 'docs-private', 'home'].map((name) => join(base, name));
  fill(folder, files);
  fill(outside, { 'secret.txt': 'TOP SECRET' });
  return {
    base,
    folder,
    outside,
    home,
    path: (name) => join(folder, name),
    read: (name) => readFileSync(join(folder, name), 'utf8'),
    tree: () => treeOf(folder),
    log: () => [...readLog(home)],
    settings: (settings) => fill(home, { 'settings.json': JSON.stringify({ format: 1, ...settings }) }),
    /** Runs a command other than `serve`. */
    command: (...args) =>
      spawnSync(process.execPath, [serverPath, ...args, '--home', home], { encoding: 'utf8' }),
  };
}

/** Connects to any stdio server, and closes it after the test. */
export async function connect(
  args,
  { env = {}, name = 'test', capabilities = {}, cwd = '/', command = process.execPath } = {},
) {
  const transport = new StdioClientTransport({ command, args, env, cwd, stderr: 'pipe' });
  let stderr = '';
  transport.stderr.on('data', (chunk) => (stderr += chunk));
  const client = new Client({ name, version: '1' }, { capabilities });
  onTestFinished(() => client.close());
  await client.connect(transport);
  const call = async (tool, input = {}, options = undefined) => {
    const result = await client.callTool({ name: tool, arguments: input }, undefined, options);
    const text = result.content.map((block) => block.text ?? '').join('\n');
    return { ...result, text, code: result.isError ? /\[([A-Z_]+)\]/.exec(text)?.[1] : undefined };
  };
  /** The text of a call that must succeed. */
  const ok = async (tool, input) => {
    const { isError, text } = await call(tool, input);
    if (isError) throw new Error(`${tool} failed: ${text}`);
    return text;
  };
  return { client, call, ok, pid: transport.pid, stderr: () => stderr };
}

/** `gatefold serve` on a workspace. `args` replaces its folder; `node` goes before the program. */
export function serve(space, { args = [space.folder], node = [], ...options } = {}) {
  return connect([...node, serverPath, 'serve', ...args, '--home', space.home], options);
}

/** A workspace with these files, and a server on it. */
export async function startServer(files = {}, options = {}) {
  const space = workspace(files);
  return {
    ...space,
    ...(await serve(space, { ...options, args: [space.folder, ...(options.flags ?? [])] })),
  };
}

/** The arguments with which a cut answer says to go on, and the text before that note. */
export function continuation(text) {
  const found = /\n\[Cut: [^\n]* with (\{[^\n]*\})\]$/.exec(text);
  return found ? { shown: text.slice(0, found.index), rest: JSON.parse(found[1]) } : { shown: text };
}
