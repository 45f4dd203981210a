import { parse } from 'node:path';
import { GatefoldError } from '../contract/errors.ts';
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
    const cause = [(error as Error).message, said.trim()].filter(Boolean).join('\n');
    throw new GatefoldError('IO', `Gatefold's server did not start from ${command.command}: ${cause}`);
  } finally {
    await client.close();
  }
}
