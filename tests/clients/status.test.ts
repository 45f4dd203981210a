import { spawn } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Clients } from '../../src-server/clients/clients.ts';
import { trialClientName } from '../../src-server/clients/trial.ts';
import { claudeConfig, machine, program, sample } from './machine.ts';

const id = 'claude-desktop';
const patiently = { timeout: 20_000 };

async function startFrom(config, name = 'claude-ai') {
  const client = new Client({ name, version: '1' });
  onTestFinished(() => client.close());
  await client.connect(
    new StdioClientTransport({ ...JSON.parse(config).mcpServers.gatefold, stderr: 'ignore' }),
  );
  await client.listTools();
  return client;
}

test('"connected" lasts as long as a client runs the registered command, and a trial does not count', async () => {
  const { clients, read, status } = machine();
  await clients.connect(id);
  await clients.connect('cursor');
  await startFrom(read(claudeConfig), trialClientName);
  expect((await status(id)).state).toBe('needs-restart');
  const client = await startFrom(read(claudeConfig));
  await expect.poll(async () => (await status(id)).state, patiently).toBe('connected');
  expect((await status('cursor')).state).toBe('needs-restart');
  await client.close();
  await expect.poll(async () => (await status(id)).state, patiently).toBe('needs-restart');
});

test('the snippet starts a server', async () => {
  const client = await startFrom(machine().clients.snippet());
  expect(client.getServerVersion().name).toMatch(/gatefold/i);
});

test('an entry that the client dropped is noticed and mended', async () => {
  const { clients, put, status, settings } = machine();
  await clients.connect(id);
  settings({ clients: [id] });
  put(claudeConfig, sample(id));
  expect(await status(id)).toMatchObject({ state: 'broken', problem: { kind: 'entry-dropped' } });
  await clients.connect(id);
  expect(await status(id)).toMatchObject({ state: 'needs-restart', problem: undefined });
});

test('a moved app is noticed and mended, and what the user added to the entry stays', async () => {
  const { put, read, path, status, home, system } = machine();
  const at = (folder) =>
    new Clients({ home, system, program: { ...program, script: path(`${folder}/gatefold.cjs`) } });
  const headless = new Clients({ home, system, program, headless: true });
  cpSync(dirname(program.script), path('old'), { recursive: true });
  await at('old').connect(id);
  put(
    claudeConfig,
    read(claudeConfig).replace('"env": {', '"timeout": 90, "env": { "MCP_MAX_FILE_SIZE": "9",'),
  );
  expect((await status(id, headless)).state).toBe('needs-restart');

  renameSync(path('old'), path('new'));

  for (const from of [at('new'), headless])
    expect((await status(id, from)).problem).toEqual({ kind: 'app-moved' });
  await at('new').connect(id);
  expect((await status(id, at('new'))).state).toBe('needs-restart');
  expect(JSON.parse(read(claudeConfig)).mcpServers.gatefold).toMatchObject({
    timeout: 90,
    env: { MCP_MAX_FILE_SIZE: '9', ELECTRON_RUN_AS_NODE: '1' },
  });
});

test('an entry that was switched off in the client is not connected, until Connect', async () => {
  const { clients, put, read, status } = machine();
  await clients.connect('codex');
  put('.codex/config.toml', `${read('.codex/config.toml')}enabled = false\n`);
  expect((await status('codex')).state).toBe('not-connected');
  await clients.connect('codex');
  expect((await status('codex')).state).toBe('needs-restart');
});

test('a command that does not start is never registered', async () => {
  const { put, path, home, system } = machine();
  const script = put('broken.cjs', 'console.error("a part is missing"); process.exitCode = 1');
  const clients = new Clients({ home, system, program: { ...program, script } });
  await expect(clients.connect(id)).rejects.toThrow('a part is missing');
  expect(existsSync(path(claudeConfig))).toBe(false);
});

test.each(['/private/var/folders/x/T/AppTranslocation/5C1F/d', '/Volumes/Gatefold 0.1.0'])(
  'a Mac app that runs from %s is refused',
  async (folder) => {
    const { home, system } = machine('darwin');
    const binary = `${folder}/Gatefold.app/Contents/MacOS/Gatefold`;
    const clients = new Clients({ home, system, program: { ...program, binary } });
    await expect(clients.connect(id)).rejects.toThrow('Applications folder');
    expect(() => clients.snippet()).toThrow('Applications folder');
  },
);

test("another program's AppImage variables are ignored", () => {
  const { clients, system } = machine();
  Object.assign(system.env, { APPIMAGE: '/opt/Cursor.AppImage', APPDIR: '/tmp/.mount_Cursor' });
  expect(JSON.parse(clients.snippet()).mcpServers.gatefold.command).toBe(program.binary);
});

test("Gemini CLI's entry outlives the mount of the AppImage that wrote it", async () => {
  const { path, read, home, system } = machine();
  cpSync(dirname(program.script), path('mount/server'), { recursive: true });
  Object.assign(system.env, { APPIMAGE: path('Gatefold.AppImage'), APPDIR: path('mount') });
  const mounted = { binary: path('mount/gatefold-app'), script: path('mount/server/gatefold.cjs') };
  await new Clients({ home, system, program: mounted }).connect('gemini');
  renameSync(path('mount'), path('gone'));
  const client = await startFrom(read('.gemini/settings.json'));
  expect(client.getServerVersion().name).toMatch(/gatefold/i);
});

test.skipIf(process.platform === 'win32')("Gemini CLI's Node may be on a terminal's PATH alone", async () => {
  const { clients, path, put, status } = machine();
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('PATH', path('nothing'));
  vi.stubEnv('SHELL', path('shell'));
  await expect(clients.connect('gemini')).rejects.toThrow('node: That program was not found');
  chmodSync(put('shell', `#!/bin/sh\necho Welcome\necho "${dirname(process.execPath)}"`), 0o755);
  await clients.connect('gemini');
  expect((await status('gemini')).state).toBe('needs-restart');
});

test.runIf(process.platform === 'linux')('a running client is seen', async () => {
  const { path, status } = machine();
  mkdirSync(path('bin'));
  symlinkSync('/bin/cat', path('bin/lm-studio'));
  const running = spawn(path('bin/lm-studio'));
  onTestFinished(() => void running.kill());
  await expect.poll(async () => (await status('lm-studio')).running, patiently).toBe(true);
});

test.skipIf(process.platform === 'win32')(
  'no tool reaches a config that lies in a folder, moved or linked',
  async () => {
    const { clients, path, put, settings, system } = machine();
    put('Documents/note.md', 'open');
    put('Documents/codex/config.toml', '');
    system.env.CODEX_HOME = path('Documents/codex');
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv('HOME', system.userHome);
    symlinkSync(put('Documents/linked.json', '{}'), path('.claude.json'));
    settings({ folders: [{ path: path('Documents'), access: 'auto' }] });
    await clients.connect('codex');
    const client = await startFrom(clients.snippet());
    const isRefused = async (name) =>
      Boolean((await client.callTool({ name: 'read_text_file', arguments: { path: name } })).isError);
    expect(await Promise.all(['note.md', 'codex/config.toml', 'linked.json'].map(isRefused))).toEqual([
      false,
      true,
      true,
    ]);
  },
);
