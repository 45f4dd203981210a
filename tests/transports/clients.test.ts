import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, SSEClientTransport, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { workspace } from '../support/server.ts';
import { connect, httpKinds, serveOverHttp, stdioTransport } from './served.ts';

const project = {
  'app/main.py': 'print(1)\n# TODO: parse the arguments\n',
  'app/deep/años.py': '# TODO: añadir\n',
  'app/done.py': 'print(2)\n',
  'notes.md': 'TODO: not Python\n',
};
const serve = (kind) => (kind === 'stdio' ? workspace(project) : serveOverHttp(project));

test.each(['stdio', ...httpKinds])(
  '%s: list a tree, find the TODOs in Python, write a summary',
  async (kind) => {
    const server = await serve(kind);
    const { call } = await connect(server, kind);

    const tree = JSON.parse((await call('directory_tree', { path: server.folder })).text);
    expect(tree.map((entry) => entry.name).sort()).toEqual(['app', 'notes.md']);

    const found = await call('search_content', { query: 'TODO', pattern: '*.py' });
    const files = [...new Set(found.text.match(/\p{L}+\.(py|md)/gu))].sort();
    expect(files).toEqual(['años.py', 'main.py']);

    const summary = `# TODO\n\n${files.map((file) => `- ${file}\n`).join('')}`;
    expect(await call('write_file', { path: 'todo_summary.md', content: summary })).toMatchObject({
      isError: false,
    });
    expect(readFileSync(join(server.folder, 'todo_summary.md'), 'utf8')).toBe(summary);
    expect(server.log().map(({ client, tool, outcome }) => [client, tool, outcome])).toEqual([
      [kind, 'directory_tree', 'ok'],
      [kind, 'search_content', 'ok'],
      [kind, 'write_file', 'applied'],
    ]);
  },
);

describe.each(['stdio', 'http', 'sse'])('on %s', (kind) => {
  const revisions = ['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25', '2026-07-28'];

  test.each(kind === 'sse' ? revisions.slice(0, -1) : revisions)('a client of %s works', async (revision) => {
    const server = await serve(kind);
    const client = new Client(
      { name: `of ${revision}`, version: '1' },
      revision < '2026'
        ? { supportedProtocolVersions: [revision] }
        : { versionNegotiation: { mode: { pin: revision } } },
    );
    const options = { requestInit: { headers: { authorization: `Bearer ${server.token}` } } };
    const transports = {
      stdio: () => stdioTransport(server),
      http: () => new StreamableHTTPClientTransport(new URL(server.url), options),
      sse: () => new SSEClientTransport(new URL('/sse', server.url), options),
    };
    await client.connect(transports[kind]());
    onTestFinished(() => client.close());

    expect(client.getNegotiatedProtocolVersion()).toBe(revision);
    expect(client.getInstructions()).toContain(server.folder);
    expect((await client.listTools()).tools.map((tool) => tool.name)).toContain('read_text_file');
    const read = (path) => client.callTool({ name: 'read_text_file', arguments: { path } });
    expect((await read('notes.md')).content).toEqual([{ type: 'text', text: project['notes.md'] }]);
    expect((await read('../home/http-token')).isError).toBe(true);
    expect(server.log()).toMatchObject([{ client: `of ${revision}`, outcome: 'ok' }, { outcome: 'denied' }]);
  });
});

test.each(httpKinds)('%s carries the largest content that a call may hold', async (kind) => {
  const server = await serveOverHttp();
  const content = 'ñ"\n'.repeat(2_000_000);
  const { call } = await connect(server, kind);
  expect(await call('write_file', { path: 'large.txt', content })).toMatchObject({ isError: false });
  expect(readFileSync(join(server.folder, 'large.txt'), 'utf8') === content).toBe(true);
});
