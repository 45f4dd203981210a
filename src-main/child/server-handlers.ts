import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { CallToolRequest, CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { GatefoldError } from '../../src-server/contract/errors.ts';
import { renewToken } from '../../src-server/transports/token.ts';
import type { Approvals } from '../approvals/approvals.ts';
import type { Handlers } from '../ipc/serve.ts';
import type { Topics } from '../ipc/topics.ts';
import type { ToolAnswer } from '../ipc/views.ts';
import type { Tasks } from '../tasks.ts';
import type { Supervisor } from './supervisor.ts';

interface Parts {
  home: string;
  supervisor: Supervisor;
  approvals: Approvals;
  tasks: Tasks;
  topics: Topics;
}

/** The user can cancel a call, so it needs no time limit. This is the longest that a timer takes. */
const timeout = 2 ** 31 - 1;

/** Stays with a change until the user has decided, as a model would by asking for its status. */
async function callToEnd(
  client: Client,
  first: CallToolRequest['params'],
  approvals: Approvals,
  signal: AbortSignal,
) {
  for (let call = first; ;) {
    signal.throwIfAborted();
    const result = (await client.callTool(call, undefined, { signal, timeout })) as CallToolResult;
    const id = result._meta?.['gatefold/waiting'];
    if (typeof id !== 'string') return result;
    // Cancelling a status call leaves the card open.
    if (call === first) signal.addEventListener('abort', () => approvals.denyChange(id));
    call = { name: 'get_change_status', arguments: { id } };
  }
}

export function serverHandlers({ home, supervisor, approvals, tasks, topics }: Parts): Handlers<'server:'> {
  return {
    'server:state': () => supervisor.state,
    'server:restart': () => supervisor.restart(),
    'server:new-token'() {
      renewToken(home);
      topics.changed('server');
    },
    async 'server:tools'() {
      const { tools } = await (await supervisor.client()).listTools();
      return tools.map(({ name, description = '', annotations, inputSchema }) => ({
        name,
        description,
        readOnly: annotations?.readOnlyHint ?? false,
        inputSchema,
      }));
    },
    'server:call': (call) =>
      tasks.run('tool', async ({ signal }): Promise<ToolAnswer> => {
        const client = await supervisor.client();
        const { isError = false, content } = await callToEnd(client, call, approvals, signal).catch(
          (error: Error) => {
            signal.throwIfAborted();
            throw new GatefoldError('IO', `The server did not answer: ${error.message}`);
          },
        );
        return {
          isError,
          content: content.map((part) =>
            part.type === 'resource' || part.type === 'resource_link'
              ? { type: 'text', text: JSON.stringify(part, null, 2) }
              : part,
          ),
        };
      }),
  };
}
