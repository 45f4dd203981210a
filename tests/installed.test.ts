// The headless server as people get it, outside the checkout.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';

const checkout = join(import.meta.dirname, '..');
const scratch = () => mkdtempSync(join(homedir(), 'some place '));
const shell = (command, cwd) => promisify(execFile)(command, { cwd, shell: true });
// The registry and cache come from the variables that `npm test` sets.
const install = 'npm install --prefer-offline --no-audit --no-fund';
const minutes = 60_000;

/** Packing builds, and must not do so in the dist/ that other tests are running. */
function copyOfSources() {
  const copy = scratch();
  const made = /^(\.git|node_modules|dist|release|test-results)$/;
  cpSync(checkout, copy, { recursive: true, filter: (path) => !made.test(relative(checkout, path)) });
  return copy;
}

function emptyProject() {
  const project = scratch();
  writeFileSync(join(project, 'package.json'), '{}');
  return project;
}

async function expectToServe(command, ...args) {
  const folder = join(scratch(), 'notes');
  mkdirSync(folder);
  cpSync(join(checkout, 'tests/documents/saved/contract.pdf'), join(folder, 'contract.pdf'));
  const client = new Client({ name: 'test', version: '1' });
  onTestFinished(() => client.close());
  await client.connect(
    new StdioClientTransport({ command, args: [...args, 'serve', folder], stderr: 'ignore' }),
  );
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;

  await call('write_file', { path: 'list.md', content: 'first\nbuy quinces\n' });
  expect(await call('search_content', { query: 'quinces' })).toMatch(/list\.md.*2.*buy quinces/s);
  expect(await call('read_text_file', { path: 'contract.pdf' })).toContain('Lease agreement');
}

test('the built server runs when copied elsewhere with no node_modules', async () => {
  const copy = scratch();
  cpSync(join(checkout, 'dist', 'server'), copy, { recursive: true });
  await expectToServe(process.execPath, join(copy, 'gatefold.cjs'));
});

test('installed from npm pack', { timeout: 5 * minutes }, async () => {
  const [sources, project] = [copyOfSources(), emptyProject()];
  symlinkSync(join(checkout, 'node_modules'), join(sources, 'node_modules'), 'junction');
  await shell('npm pack', sources);
  const tarball = readdirSync(sources).find((name) => name.endsWith('.tgz'));
  await shell(`${install} "${join(sources, tarball)}"`, project);

  await expectToServe(join(project, 'node_modules', '.bin', 'gatefold'));
  const server = join(project, 'node_modules', 'gatefold', 'dist', 'server');
  expect(existsSync(join(server, 'THIRD-PARTY-NOTICES.txt'))).toBe(true);
  // The tarball serves every system, so it must not carry this one's ripgrep.
  expect(readdirSync(server).filter((name) => /^rg(\.exe)?$/.test(name))).toEqual([]);
});

test('installed from a git URL', { timeout: 10 * minutes }, async () => {
  const [sources, project] = [copyOfSources(), emptyProject()];
  await shell(
    'git init -q && git add -A && git -c user.name=test -c user.email=test commit -qm sources',
    sources,
  );
  await shell(`${install} "git+${pathToFileURL(sources)}"`, project);

  await expectToServe(join(project, 'node_modules', '.bin', 'gatefold'));
});
