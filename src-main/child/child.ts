// One run of the app's own server.
import { homedir } from 'node:os';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { app } from 'electron';
import { serverScript } from '../places.ts';

export interface Child {
  client: Client;
  pid: number | null;
  /** Rejects if the server ends before it has answered. */
  ready: Promise<void>;
  ended: Promise<void>;
}

/** It also ends when the app is killed, since its stdin closes. */
export function startChild(home: string, httpPort: number | null, onLine: (line: string) => void): Child {
  const http = httpPort === null ? [] : ['--with-http', '--port', String(httpPort)];
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [serverScript, 'serve', '--client', 'app', '--home', home, ...http],
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    cwd: homedir(),
    stderr: 'pipe',
  });
  createInterface(transport.stderr as Readable).on('line', onLine);
  const client = new Client({ name: 'Gatefold app', version: app.getVersion() });
  const ended = new Promise<void>((resolve) => (client.onclose = resolve));
  const ready = client.connect(transport);
  return { client, pid: transport.pid, ready, ended };
}
