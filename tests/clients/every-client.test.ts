import { existsSync, mkdirSync } from 'node:fs';
import { parse as parseToml } from '@decimalturn/toml-patch';
import { parse as parseJsonc } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { clientConfigPaths } from '../../src-server/clients/config-paths.ts';
import { machine, program, sample } from './machine.ts';

const mac = 'Library/Application Support';
const everywhere = (file) => [file, file, file];
const claude = 'Claude/claude_desktop_config.json';

/** Section, then the config's place on Linux, macOS and Windows. */
const expected = {
  'claude-desktop': ['mcpServers', `.config/${claude}`, `${mac}/${claude}`, `AppData/Roaming/${claude}`],
  'claude-code': ['mcpServers', ...everywhere('.claude.json')],
  cursor: ['mcpServers', ...everywhere('.cursor/mcp.json')],
  vscode: ['servers', ...['.config', mac, 'AppData/Roaming'].map((folder) => `${folder}/Code/User/mcp.json`)],
  windsurf: [
    'mcpServers',
    ...['.codeium/windsurf', '.config/devin', 'AppData/Roaming/devin'].map((at) => `${at}/mcp_config.json`),
  ],
  codex: ['mcp_servers', ...everywhere('.codex/config.toml')],
  gemini: ['mcpServers', ...everywhere('.gemini/settings.json')],
  zed: [
    'context_servers',
    ...['.config/zed', '.config/zed', 'AppData/Roaming/Zed'].map((at) => `${at}/settings.json`),
  ],
  'lm-studio': ['mcpServers', '.lmstudio/mcp.json', '.cache/lm-studio/mcp.json', '.lmstudio/mcp.json'],
};

describe.each(['linux', 'darwin', 'win32'].map((platform, column) => [platform, column]))(
  'on %s',
  (platform, column) => {
    test.each(Object.entries(expected))(
      '%s is connected and disconnected',
      async (id, [section, ...files]) => {
        const { clients, put, read, status, home, system } = machine(platform);
        const parse = id === 'codex' ? parseToml : parseJsonc;
        const before = platform === 'win32' ? sample(id).replaceAll('\n', '\r\n') : sample(id);
        expect((await status(id)).state).toBe('not-installed');
        const file = put(files[column], before);
        expect(await status(id)).toMatchObject({ state: 'not-connected', configFiles: [file] });
        expect(clientConfigPaths(home, system)).toContain(file);

        await clients.connect(id);

        const after = read(files[column]);
        const gatefold = {
          ...(['vscode', 'claude-code'].includes(id) && { type: 'stdio' }),
          command: id === 'gemini' ? 'node' : program.binary,
          args: [program.script, 'serve', '--client', id, '--home', home],
          env: id === 'gemini' ? {} : { ELECTRON_RUN_AS_NODE: '1' },
        };
        const old = parse(before);
        expect(parse(after)).toEqual({ ...old, [section]: { ...old[section], gatefold } });
        const lines = (text) => text.split('\n').filter((line) => !line.includes('"mcpServers": {}'));
        expect(lines(after)).toEqual(expect.arrayContaining(lines(before)));
        expect(after).not.toMatch(platform === 'win32' ? /[^\r]\n/ : /\r/);
        const connected = await status(id);
        expect(connected.state).toBe('needs-restart');
        expect(parse(connected.entry)).toEqual({ [section]: { gatefold } });

        await clients.disconnect(id);

        expect((await status(id)).state).toBe('not-connected');
        if (Object.keys(old[section] ?? {}).length > 0) expect(read(files[column])).toBe(before);
        else expect(parse(read(files[column]))).toEqual({ ...old, [section]: {} });
      },
    );
  },
);

describe('Claude Desktop from the Microsoft Store', () => {
  const packageFolder = 'AppData/Local/Packages/Claude_pzs8sxrjxfjjc';
  const own = `${packageFolder}/LocalCache/Roaming/${claude}`;
  const classic = `AppData/Roaming/${claude}`;

  test('gets a config of its own before its first start', async () => {
    const { clients, path, read, home, system } = machine('win32');
    mkdirSync(path(packageFolder), { recursive: true });
    await clients.connect('claude-desktop');
    expect(Object.keys(JSON.parse(read(own)).mcpServers)).toEqual(['gatefold']);
    expect(existsSync(path(classic))).toBe(false);
    expect(clientConfigPaths(home, system)).toEqual(expect.arrayContaining([path(own), path(classic)]));
  });

  test('gets no config that would hide the classic one', async () => {
    const { clients, path, put, read } = machine('win32');
    mkdirSync(path(packageFolder), { recursive: true });
    put(classic, sample('claude-desktop'));
    await clients.connect('claude-desktop');
    expect(JSON.parse(read(classic)).mcpServers).toHaveProperty('gatefold');
    expect(existsSync(path(own))).toBe(false);
  });

  test('has both configs edited, or neither', async () => {
    const { clients, put, read } = machine('win32');
    put(classic, '{}');
    put(own, '{ oops');
    await expect(clients.connect('claude-desktop')).rejects.toThrow('line 1');
    expect(read(classic)).toBe('{}');
    put(own, '{}');
    await clients.connect('claude-desktop');
    for (const file of [classic, own]) expect(JSON.parse(read(file)).mcpServers).toHaveProperty('gatefold');
  });
});

test('a config that a variable has moved is known to a server that lacks the variable', async () => {
  const { clients, path, read, home, system } = machine();
  system.env.CODEX_HOME = path('Documents/codex');
  await clients.connect('codex');
  expect(read('Documents/codex/config.toml')).toMatch(/^\[mcp_servers\.gatefold\]\n/);
  expect(clientConfigPaths(home, { ...system, env: {} })).toEqual(
    expect.arrayContaining([path('Documents/codex/config.toml'), path('.codex/config.toml')]),
  );
});
