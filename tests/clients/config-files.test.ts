import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claudeConfig, machine, sample } from './machine.ts';

const posix = test.skipIf(process.platform === 'win32');
const servers = (text) => Object.keys(JSON.parse(text).mcpServers).sort();

test.each([
  ['is empty', '', ['gatefold']],
  ['is blank', ' \r\n', ['gatefold']],
  ['has a BOM', `\ufeff${sample('claude-desktop')}`, ['filesystem', 'gatefold', 'github']],
  ['is one line', '{"mcpServers":{"a":{}}}', ['a', 'gatefold']],
  ['has null for its servers', '{"mcpServers": null}', ['gatefold']],
  ['has an empty list for its servers', '{"mcpServers": []}', ['gatefold']],
  ['has its section twice', '{"mcpServers": {"a": {}}, "mcpServers": {"b": {}}}', ['b', 'gatefold']],
  ['has our key twice', '{"mcpServers": {"gatefold": {}, "a": {}, "gatefold": 1}}', ['a', 'gatefold']],
])('a config that %s ends as strict JSON with the entry', async (_, content, keys) => {
  const { clients, put, read, status } = machine();
  put(claudeConfig, content);
  await clients.connect('claude-desktop');
  expect(servers(read(claudeConfig))).toEqual(keys);
  expect((await status('claude-desktop')).state).toBe('needs-restart');
});

test.each([
  ['claude-desktop', claudeConfig, '{\n  "a": 1\n  "b": 2\n}', 3, 'Comma expected'],
  ['claude-desktop', claudeConfig, '{\n  "path": "C:\\Users"\n}', 2, 'Invalid escape character'],
  ['claude-desktop', claudeConfig, '[]', 1, 'one object'],
  ['claude-desktop', claudeConfig, '{"mcpServers": [{"name": "a"}]}', null, 'servers by name'],
  ['claude-desktop', claudeConfig, Buffer.from('\ufeff{}', 'utf16le'), null, 'UTF-8'],
  ['codex', '.codex/config.toml', 'model = "o3"\n\nkey == "secret"\n', 3, 'token'],
])('an unreadable config of %s is left alone (%#)', async (id, name, content, line, words) => {
  const { clients, put, status } = machine();
  const file = put(name, content);
  await expect(clients.connect(id)).rejects.toThrow(line ? `${file}, line ${line}: ` : `${file}: `);
  await expect(clients.disconnect(id)).rejects.toThrow('left as it is');
  expect(readFileSync(file)).toEqual(Buffer.from(content));
  const { state, problem } = await status(id);
  expect(state).toBe('broken');
  expect(problem).toEqual({ kind: 'config-unreadable', file, line, detail: expect.stringContaining(words) });
  expect(problem.detail).not.toContain('secret');
});

test('a comment survives, and is named where the client would reject it', async () => {
  const { clients, put, read, status } = machine();
  put(claudeConfig, '// mine\n{}');
  await clients.connect('claude-desktop');
  expect(read(claudeConfig)).toMatch(/^\/\/ mine\n\{\n {2}"mcpServers"/);
  expect((await status('claude-desktop')).problem).toMatchObject({ kind: 'config-unreadable', line: 1 });
});

test('the old file is kept, once, and nothing is left beside the config', async () => {
  const { clients, put, home, path } = machine();
  put(claudeConfig, sample('claude-desktop'));
  await clients.connect('claude-desktop');
  await clients.connect('claude-desktop');
  const backups = join(home, 'config-backups', 'claude-desktop');
  const kept = readdirSync(backups).map((at) =>
    readFileSync(join(backups, at, 'claude_desktop_config.json'), 'utf8'),
  );
  expect(kept).toEqual([sample('claude-desktop')]);
  expect(readdirSync(path('.config/Claude'))).toEqual(['claude_desktop_config.json']);
});

posix.each([0o600, 0o664])('a link stays a link, and its target keeps mode %o', async (mode) => {
  const { clients, put, read, path } = machine();
  const target = put('dotfiles/claude.json', '{}');
  chmodSync(target, mode);
  mkdirSync(path('.config/Claude'), { recursive: true });
  symlinkSync('../../dotfiles/claude.json', path(claudeConfig));
  await clients.connect('claude-desktop');
  expect(lstatSync(path(claudeConfig)).isSymbolicLink()).toBe(true);
  expect(servers(read('dotfiles/claude.json'))).toEqual(['gatefold']);
  expect(statSync(target).mode & 0o777).toBe(mode);
});

posix('a link to a file that is still to be made stays a link', async () => {
  const { clients, read, path } = machine();
  mkdirSync(path('.config/Claude'), { recursive: true });
  symlinkSync(path('dotfiles/claude.json'), path(claudeConfig));
  await clients.connect('claude-desktop');
  expect(servers(read('dotfiles/claude.json'))).toEqual(['gatefold']);
});

test.skipIf(process.getuid?.() === 0)('a read-only config is not replaced', async () => {
  const { clients, put, read } = machine();
  chmodSync(put(claudeConfig, '{}'), 0o444);
  await expect(clients.connect('claude-desktop')).rejects.toMatchObject({ code: 'PERMISSION' });
  expect(read(claudeConfig)).toBe('{}');
});
