// The lightest clients that still speak MCP, so that the figures are the servers' own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { getDefaultEnvironment } from '@modelcontextprotocol/sdk/client/stdio.js';

export const gatefoldPath = join(import.meta.dirname, '../dist/server/gatefold.cjs');
export const referencePath = createRequire(import.meta.url).resolve(
  '@modelcontextprotocol/server-filesystem/dist/index.js',
);

/** What real clients pass on. A shell's own variables, such as NODE_EXTRA_CA_CERTS, can double Node's start. */
export const env = getDefaultEnvironment();

async function open(child, send) {
  let ids = 0;
  const ask = (method, params) => send({ jsonrpc: '2.0', id: ++ids, method, params });
  await ask('initialize', {
    protocolVersion: '2025-11-25',
    capabilities: {},
    clientInfo: { name: 'bench', version: '1' },
  });
  await send({ jsonrpc: '2.0', method: 'notifications/initialized' });
  return {
    pid: child.pid,
    tools: (await ask('tools/list', {})).result.tools,
    async call(name, input) {
      const { result, error } = await ask('tools/call', { name, arguments: input });
      if (error || result.isError)
        throw new Error(`${name} failed: ${JSON.stringify(error ?? result).slice(0, 400)}`);
      return result.content[0].text ?? result.content[0].data;
    },
    close() {
      child.kill();
      return once(child, 'exit');
    },
  };
}

export function overStdio(args) {
  const child = spawn(process.execPath, args, { env, stdio: ['pipe', 'pipe', 'ignore'] });
  const waiting = new Map();
  let chunks = [];
  child.stdout.on('data', (chunk) => {
    let from = 0;
    for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10, from)) {
      const line = chunk.subarray(from, end);
      const message = JSON.parse((chunks.length > 0 ? Buffer.concat([...chunks, line]) : line).toString());
      waiting.get(message.id)?.(message);
      waiting.delete(message.id);
      [chunks, from] = [[], end + 1];
    }
    if (from < chunk.length) chunks.push(chunk.subarray(from));
  });
  return open(child, (message) => {
    child.stdin.write(`${JSON.stringify(message)}\n`);
    return message.id && new Promise((resolve) => waiting.set(message.id, resolve));
  });
}

export async function overHttp(args) {
  const token = crypto.randomUUID();
  const child = spawn(process.execPath, [...args, '--transport', 'http', '--port', '0'], {
    env: { ...env, GATEFOLD_TOKEN: token },
  });
  const [url] = /http:\S+/.exec((await once(child.stderr, 'data')).toString());
  const headers = {
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  const agent = new Agent({ keepAlive: true });
  return open(child, async (message) => {
    const [response] = await once(
      request(url, { method: 'POST', headers, agent }).end(JSON.stringify(message)),
      'response',
    );
    headers['mcp-session-id'] ??= response.headers['mcp-session-id'];
    const chunks = [];
    await once(
      response.on('data', (chunk) => chunks.push(chunk)),
      'end',
    );
    const body = Buffer.concat(chunks).toString();
    return message.id && JSON.parse(body.slice(body.indexOf('{'), body.lastIndexOf('}') + 1));
  });
}
