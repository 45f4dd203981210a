// A real MCP client on a real server process, which gets only the SDK's default environment.
import { readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { checkout } from './app.ts';
import type { World } from './world.ts';

interface Command {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

interface ClientOptions {
  name?: string;
  /** By default the built server, on the Node that runs the tests. */
  command?: Command;
  env?: Record<string, string>;
}

const builtServer: Command = {
  command: process.execPath,
  args: [join(checkout, 'dist', 'server', 'gatefold.cjs'), 'serve', '--client', 'other'],
};

/** The command that Connect wrote into Claude Desktop's config. */
export const registeredCommand = (world: World): Command =>
  JSON.parse(readFileSync(world.claudeConfig, 'utf8')).mcpServers.gatefold;

export async function connectClient(world: World, options: ClientOptions = {}) {
  const { name = 'Claude', command = builtServer, env } = options;
  const transport = new StdioClientTransport({
    ...command,
    env: { ...world.homeVariables, ...command.env, ...env },
    cwd: parse(world.userHome).root,
    stderr: 'ignore',
  });
  const client = new Client({ name, version: '1' });
  await client.connect(transport);
  world.onEnd(() => client.close());

  /** A call may be left open while the test plays the user, and when the test ends. */
  function call(tool: string, args: object = {}, signal?: AbortSignal) {
    const answer = client
      .callTool({ name: tool, arguments: args }, undefined, { signal, timeout: 110_000 })
      .then(({ isError = false, content }) => ({
        isError,
        text: content.map((part) => part.text).join('\n'),
      }));
    answer.catch(() => {});
    return answer;
  }

  return {
    client,
    pid: transport.pid,
    call,
    write: (path: string, content: string, signal?: AbortSignal) =>
      call('write_file', { path, content }, signal),
    close: () => client.close(),
  };
}
