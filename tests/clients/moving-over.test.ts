import { expect, test } from 'vitest';
import { machine, sample } from './machine.ts';

const reference = '@modelcontextprotocol/server-filesystem';
const run = (command, ...args) => ({ command, args });

test.each([
  ['npx', 'linux', run('npx', '-y', reference, '/a b', '/c', '/c'), ['/a b', '/c']],
  ['a version', 'linux', run('bunx', `${reference}@2026.8.31`, '/a'), ['/a']],
  ['its bin', 'linux', run('npx', '-p', reference, 'mcp-server-filesystem', '/a'), ['/a']],
  ['node', 'linux', run('node', `/usr/lib/node_modules/${reference}/dist/index.js`, '/a'), ['/a']],
  ['a checkout', 'linux', run('node', '/src/servers/src/filesystem/dist/index.js', '/a'), ['/a']],
  ['one string', 'linux', { command: `npx -y ${reference} "/a b"` }, ['/a b']],
  ['a shell', 'linux', run('bash', '-lc', `npx ${reference} '/a b' /c`), ['/a b', '/c']],
  ['older Zed', 'linux', { command: { path: 'npx', args: [reference, '/a'] } }, ['/a']],
  ['variables', 'linux', run('npx', reference, '${env:DATA}/a', '${workspaceFolder}', '.'), ['/data/a']],
  [
    'cmd /c',
    'win32',
    run('cmd', '/c', 'npx', '-y', reference, 'D:\\DEV DB', 'C:/x'),
    ['D:\\DEV DB', 'C:\\x'],
  ],
  ['cmd /c and one line', 'win32', run('cmd', '/c', `npx -y ${reference} "D:\\DEV DB"`), ['D:\\DEV DB']],
  [
    'node on Windows',
    'win32',
    run(
      'C:\\Program Files\\nodejs\\node.exe',
      `C:\\npm\\${reference.replace('/', '\\')}\\dist\\index.js`,
      '\\\\nas\\docs\\',
    ),
    ['\\\\nas\\docs\\'],
  ],
  [
    'docker',
    'linux',
    run(
      'docker',
      'run',
      '--mount',
      'type=bind,src=/a b,dst=/projects/a,ro',
      '--volume=/c:/projects/c',
      'mcp/filesystem',
      '/projects',
    ),
    ['/a b', '/c'],
  ],
  [
    'docker on Windows',
    'win32',
    run('docker', 'run', '-v', 'C:/docs:/p:ro', 'mcp/filesystem:latest', '/p'),
    ['C:\\docs'],
  ],
  [
    'MCP_ALLOWED_ROOT',
    'linux',
    { ...run('python', '/srv/server.py'), env: { MCP_ALLOWED_ROOT: '/a' } },
    ['/a'],
  ],
  ['MCP_SANDBOX', 'linux', { ...run('uv', 'run', 'notas.py'), env: { MCP_SANDBOX: '/n' } }, ['/n']],
  ['another server', 'linux', run('npx', `${reference}-plus`, '/a'), undefined],
  ['a remote server', 'linux', { url: 'http://localhost/mcp/filesystem' }, undefined],
  ['nonsense', 'linux', { command: 7, args: {}, env: [] }, undefined],
])('the folders of an entry with %s', async (_, platform, entry, folders) => {
  const { put, status, system } = machine(platform);
  system.env.DATA = '/data';
  const file = put('.cursor/mcp.json', JSON.stringify({ mcpServers: { files: entry } }));
  expect((await status('cursor')).otherServers).toEqual(folders ? [{ file, key: 'files', folders }] : []);
});

test('~ is the home folder', async () => {
  const { put, status, path } = machine(process.platform);
  put('.cursor/mcp.json', JSON.stringify({ mcpServers: { files: run('npx', reference, '~/Desktop') } }));
  expect((await status('cursor')).otherServers[0].folders).toEqual([path('Desktop')]);
});

test("a server in one of Claude Code's projects is found and removed", () => {
  const { clients, put, read } = machine();
  const file = put('.claude.json', sample('claude-code'));
  expect(clients.otherServer('claude-code', file, 'files (/srv/shop)').folders).toEqual(['/srv/shop']);
  clients.removeOtherServer('claude-code', file, 'files (/srv/shop)');
  expect(read('.claude.json')).toBe(sample('claude-code').replace(/ {8}"files".*?\n {8}\}\n/s, ''));
});

test('removing a server from TOML takes its tables and no comment', () => {
  const { clients, put, read } = machine();
  const file = put('.codex/config.toml', sample('codex'));
  clients.removeOtherServer('codex', file, 'notas');
  expect(read('.codex/config.toml')).toBe(sample('codex').replace(/\[mcp_servers\.notas\].*notas"\n/s, ''));
});

test("nothing but a filesystem server in the client's own config can be removed", () => {
  const { clients, put } = machine();
  const config = put('.cursor/mcp.json', sample('claude-desktop'));
  const elsewhere = put('Documents/mcp.json', sample('claude-desktop'));
  expect(() => clients.removeOtherServer('cursor', config, 'github')).toThrow('no longer holds');
  expect(() => clients.removeOtherServer('cursor', elsewhere, 'filesystem')).toThrow('no longer holds');
});
