import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serverPath } from '../support/server.ts';
import { run, serveOverHttp } from './served.ts';

const repository = join(import.meta.dirname, '../..');

/** These tools need a newer Node than the project does, and Electron holds one. */
function runTool(script, args, cwd) {
  const electron = createRequire(import.meta.url)('electron');
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
  // Without this, their argument parser takes Electron for a packaged app, which has no script argument.
  const asScript = '--import=data:text/javascript,process.defaultApp=true';
  return run(electron, [asScript, join(repository, 'node_modules/@modelcontextprotocol', script), ...args], {
    env,
    cwd,
  });
}

/** Adds the token, which the conformance suite cannot send, and passes every other header on as it came. */
async function proxyTo(server) {
  const proxy = createServer(({ url: path, method, headers }, response) => {
    const options = { path, method, headers: { ...headers, authorization: `Bearer ${server.token}` } };
    const onward = request(server.url, options, (answer) => {
      response.writeHead(answer.statusCode, answer.headers).flushHeaders();
      answer.pipe(response);
    });
    response.req.pipe(onward).on('error', () => response.destroy());
    response.on('close', () => onward.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}`;
}

test.each(['stdio', '/mcp', '/sse'])("the Inspector's CLI lists and calls the tools on %s", async (way) => {
  const server = await serveOverHttp();
  const target =
    way === 'stdio'
      ? [process.execPath, serverPath, 'serve', server.folder, '--home', server.home, '--']
      : [new URL(way, server.url).href, '--header', `Authorization: Bearer ${server.token}`];
  async function inspect(...args) {
    const { code, stdout, stderr } = await runTool(
      'inspector/clients/launcher/build/index.js',
      ['--cli', ...target, ...args],
      server.base,
    );
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  }
  // With --strict it fails on a schema that some clients cannot take.
  const { tools } = await inspect('--method', 'tools/list', '--strict');
  expect(tools.map((tool) => tool.name)).toContain('write_file');
  await inspect(
    ...'--method tools/call --tool-name write_file --tool-arg path=a.md content=hello'.split(' '),
  );
  expect(readFileSync(join(server.folder, 'a.md'), 'utf8')).toBe('hello');
});

test.each([
  'server-initialize',
  'ping',
  'tools-list',
  'dns-rebinding-protection',
  'server-sse-multiple-streams',
])('the conformance scenario %s passes', async (scenario) => {
  const server = await serveOverHttp();
  const args = ['server', '--url', `${await proxyTo(server)}/mcp`, '--scenario', scenario];
  const { code, stdout, stderr } = await runTool('conformance/dist/index.js', args, server.base);
  expect(code, stdout + stderr).toBe(0);
  expect(stdout).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/);
});

test.skipIf(process.platform === 'win32')('the curl example in the docs runs', async () => {
  const server = await serveOverHttp({ 'hello.md': '' });
  const [example] = /^curl [^`]+/m.exec(readFileSync(join(repository, 'docs/http.md'), 'utf8'));
  const script = `gatefold() { "$NODE" "$PROGRAM" "$@"; }\n${example.replace('http://127.0.0.1:8000/mcp', server.url)}`;
  const { PATH, HOME } = process.env;
  const env = { PATH, HOME, NODE: process.execPath, PROGRAM: serverPath, GATEFOLD_HOME: server.home };
  const { stdout, stderr } = await run('sh', ['-c', script], { env });
  expect(stderr).toBe('');
  expect(JSON.parse(stdout).result.content[0].text).toBe('[FILE] hello.md');
  expect(server.log()).toMatchObject([{ client: 'curl', tool: 'list_directory' }]);
});
