import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { runChecks } from '../../src-server/doctor/doctor.ts';
import { writeAppRecord } from '../../src-server/link/app-record.ts';
import { claudeConfig, machine, program, sample } from './machine.ts';

const secret = 's'.repeat(32);
const recordApp = (home, command) =>
  writeAppRecord(home, { format: 1, address: 'unused', secret, launch: { command, args: [], env: {} } });

/** A machine on which nothing is wrong. */
async function healthy() {
  const computer = machine();
  const { home, system, path } = computer;
  mkdirSync(path('Documents'));
  const settings = { folders: [{ path: path('Documents'), access: 'ask' }], clients: ['claude-desktop'] };
  computer.settings(settings);
  recordApp(home, process.execPath);
  await computer.clients.connect('claude-desktop');
  return {
    ...computer,
    settings: (changes) => computer.settings({ ...settings, ...changes }),
    checks: (from = program) => runChecks({ home, system, program: from }),
  };
}

const problems = (checks) => checks.filter(({ ok }) => !ok);

test('a healthy set-up passes every check', async () => {
  const checks = await (await healthy()).checks();
  expect(problems(checks)).toEqual([]);
  expect(checks.map(({ id }) => id).join(' ')).toBe('home settings folders server ripgrep app-record client');
  expect(JSON.stringify(checks)).not.toContain(secret);
});

test.each([
  ['paused', ({ settings }) => settings({ paused: true }), /Resume/],
  ['folders', ({ settings }) => settings({ folders: [] }), /Add folder/],
  ['folder-offline', ({ path }) => rmSync(path('Documents'), { recursive: true }), /Plug in/],
  [
    'settings',
    ({ put }) => put('.gatefold/settings.json', '{"format": 1, "paused": "no"}'),
    /paused: .*reset/,
  ],
  ['app-record', ({ home, path }) => recordApp(home, path('gone')), /no longer at.*Open Gatefold/],
  ['client-entry-dropped', ({ put }) => put(claudeConfig, '{}'), /Quit Claude Desktop.*Repair/],
  ['client-config-unreadable', ({ put }) => put(claudeConfig, '{\n"a" 1}'), /line 2: Colon expected/],
  [
    'client-other-server',
    ({ put }) => put('.cursor/mcp.json', sample('claude-desktop')),
    /"filesystem".*Import/,
  ],
])('%s names its cause and cure', async (id, spoil, words) => {
  const computer = await healthy();
  spoil(computer);
  const found = problems(await computer.checks());
  expect(found.map((check) => check.id)).toEqual([id]);
  expect(`${found[0].cause} ${found[0].cure}`).toMatch(words);
});

test.skipIf(process.platform === 'win32')('a home that others can write to is a problem', async () => {
  const { home, checks } = await healthy();
  chmodSync(home, 0o777);
  expect(problems(await checks())).toMatchObject([
    { id: 'home', cure: expect.stringContaining('chmod 700') },
  ]);
});

test('a damaged copy of the app in another place', async () => {
  const { path, put, checks } = await healthy();
  cpSync(dirname(program.script), path('copy'), { recursive: true });
  for (const name of ['gatefold.cjs', 'rg', 'rg.exe']) put(`copy/${name}`, 'exit 1');
  expect(problems(await checks({ ...program, script: path('copy/gatefold.cjs') }))).toMatchObject([
    { id: 'server', detail: expect.stringContaining('SyntaxError') },
    { id: 'ripgrep' },
    { id: 'client-app-moved', repair: 'claude-desktop' },
  ]);
});

test('gatefold doctor passes without the app, and fails on a problem', () => {
  const { home, put } = machine();
  const doctor = (at) =>
    spawnSync(program.binary, [program.script, 'doctor', '--home', at], { encoding: 'utf8' });
  expect(doctor(home)).toMatchObject({ status: 0, stdout: expect.stringMatching(/No problems\.\n$/) });
  const { status, stdout } = doctor(put('a file', ''));
  expect(status).toBe(1);
  expect(stdout).toMatch(/PROBLEM .*a file cannot be written to/);
});
