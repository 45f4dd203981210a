import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, truncateSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, parse } from 'node:path';
import { expect, test } from 'vitest';
import { fill, serve, serverPath, startServer, workspace } from '../support/server.ts';

test('folders come from the arguments, else a variable, else the settings, and never the working directory', async () => {
  const space = workspace();
  const [byVariable, bySettings] = [join(space.base, 'made'), space.outside];
  const allowed = async (args, env = {}) =>
    (
      await (await serve(space, { args, env, cwd: space.folder })).call('list_allowed_directories')
    ).text.split('\n')[1];
  expect(await allowed([])).toBeUndefined();
  space.settings({ folders: [{ path: bySettings, access: 'ask' }] });
  expect(await allowed([space.folder], { MCP_SANDBOX: byVariable })).toBe(space.folder);
  expect(await allowed(['--client', 'cursor'], { MCP_ALLOWED_ROOT: byVariable })).toBe(bySettings);
  expect(existsSync(byVariable)).toBe(false);
  for (const name of ['MCP_ALLOWED_ROOT', 'MCP_SANDBOX'])
    expect(await allowed([], { [name]: byVariable })).toBe(byVariable);
  expect(existsSync(byVariable)).toBe(true);
});

test.each([
  ['plain', (text) => text],
  ['BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])("--dotenv (%s) reads Gatefold's own variables, and no tool reaches the file", async (_form, save) => {
  const space = workspace({ 'a.txt': '0123456789' });
  fill(space.folder, {
    'vars.txt': save('MCP_SANDBOX="."\n# comment\nexport MCP_MAX_FILE_SIZE=5\nHOME=.\n'),
  });
  const { ok, call } = await serve(space, { args: ['--dotenv', space.path('vars.txt')] });
  expect(await ok('read_text_file', { path: 'a.txt' })).toMatch(/^01234\n/);
  expect((await call('read_text_file', { path: 'vars.txt' })).code).toBe('HIDDEN');
});

test('a bad command line names the cause', () => {
  const { command, folder, home } = workspace();
  for (const [args, words] of [
    [['serve', parse(folder).root], 'system drive'],
    [['serve', homedir()], 'home folder'],
    [['serve', dirname(homedir())], 'home folder'],
    [['serve', home], 'belongs to Gatefold'],
    [['serve', ''], 'empty'],
    [['serve', folder, '--access', 'all'], 'one of read-only, notes, ask, auto'],
    [['serve', folder, '--port', 'http'], '--port must be a whole number'],
    [['serve', '--dotenv', join(folder, 'none')], 'cannot be read'],
    [['serve', '--fast'], '--fast'],
    [['sing'], 'no command "sing"'],
  ]) {
    const { status, stdout, stderr } = command(...args);
    expect([status > 0, stdout, stderr.includes(words)], stderr).toEqual([true, '', true]);
  }
});

test('start-up says one line on stderr, and piped requests get their answers', () => {
  const { folder, home } = workspace();
  const requests = [
    {
      id: 1,
      method: 'initialize',
      params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'pipe', version: '1' } },
    },
    { id: 2, method: 'tools/call', params: { name: 'write_file', arguments: { path: 'a', content: 'a' } } },
  ];
  const input = requests.map((request) => JSON.stringify({ jsonrpc: '2.0', ...request })).join('\r\n');
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [serverPath, 'serve', folder, '--home', home],
    { input, encoding: 'utf8' },
  );
  expect([status, stderr]).toEqual([0, `Gatefold is serving ${folder} (auto) over stdio\n`]);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([{ id: 1 }, { id: 2, result: { content: [{ text: 'Successfully wrote to a' }] } }]);
});

test('the server starts from its cached code, and from a damaged cache', async () => {
  const space = workspace({ a: 'a' });
  const cache = join(space.home, 'code-cache');
  const cached = () => (existsSync(cache) ? readdirSync(cache) : []).filter((name) => !name.endsWith('.tmp'));
  const read = async () => (await serve(space)).ok('read_text_file', { path: 'a' });
  await read();
  await expect.poll(() => cached().some((name) => name.startsWith('serve-')), { timeout: 20_000 }).toBe(true);
  expect(await read()).toBe('a');
  for (const name of cached()) truncateSync(join(cache, name), 500);
  expect(await read()).toBe('a');
});

test('the tool list and the instructions stay small', async () => {
  const { client } = await startServer();
  const { tools } = await client.listTools();
  expect(Buffer.byteLength(JSON.stringify(tools))).toBeLessThan(13_000);
  expect(tools.filter((tool) => tool.outputSchema)).toEqual([]);
  const space = workspace();
  const crowded = await serve(space, {
    args: Array.from({ length: 60 }, (_, index) => join(space.base, `папка-${index}`)),
  });
  expect(Buffer.byteLength(crowded.client.getInstructions())).toBeLessThan(2000);
  expect(crowded.client.getInstructions()).toContain('папка-0');
});
