import { execFile } from 'node:child_process';
import { parse } from 'node:path';
import { promisify } from 'node:util';
import { GatefoldError, systemCode } from '../contract/errors.ts';
import type { Command } from './command.ts';

/** The name by which a trial is told from a client that has really connected. */
export const trialClientName = 'Gatefold self-check';

const patience = { timeout: 30_000 };

/** Starts the command as a client would, with only the SDK's default environment, and lists its tools. */
export async function tryCommand(command: Command): Promise<void> {
  const [{ Client }, { StdioClientTransport }] = await Promise.all([
    import('@modelcontextprotocol/sdk/client/index.js'),
    import('@modelcontextprotocol/sdk/client/stdio.js'),
  ]);
  // Clients promise no working directory.
  const transport = new StdioClientTransport({
    ...command,
    stderr: 'pipe',
    cwd: parse(process.execPath).root,
  });
  let said = '';
  transport.stderr?.on('data', (chunk) => (said = (said + chunk).slice(-2000)));
  const client = new Client({ name: trialClientName, version: '1' });
  try {
    await client.connect(transport, patience);
    const { tools } = await client.listTools(undefined, patience);
    if (tools.length === 0) throw new Error('It offers no tools');
  } catch (error) {
    const problem = systemCode(error) === 'ENOENT' ? 'That program was not found.' : (error as Error).message;
    const cause = `${problem}\n${said}`.trim();
    throw new GatefoldError('IO', `Gatefold's server did not start from ${command.command}: ${cause}`);
  } finally {
    await client.close();
  }
}

/** A desktop app is not given the PATH that version managers and Homebrew set up in a terminal. */
async function terminalPath(): Promise<string | undefined> {
  const asking = promisify(execFile)(process.env.SHELL ?? '/bin/sh', ['-ilc', 'printenv PATH'], patience);
  asking.child.stdin?.end();
  return (await asking).stdout.trim().split('\n').at(-1);
}

/** For a command that a client started from a terminal will look up on its PATH. */
export async function tryInTerminal(command: Command): Promise<void> {
  try {
    await tryCommand(command);
  } catch (error) {
    const PATH = await terminalPath().catch(() => undefined);
    if (!PATH) throw error;
    await tryCommand({ ...command, env: { ...command.env, PATH } });
  }
}
