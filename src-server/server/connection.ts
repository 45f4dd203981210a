import { type CallToolResult, Server } from '@modelcontextprotocol/server';
import { version } from '../../package.json';
import type { Desk, Standing } from '../changes/desk.ts';
import { Reads } from '../changes/reads.ts';
import type { ConnectionInfo } from '../contract/connection.ts';
import { asGatefoldError, GatefoldError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import type { ApprovalLink } from '../link/approval-link.ts';
import { announce } from '../link/presence.ts';
import { cancelled, Pace } from '../sandbox/pace.ts';
import { type Answer, type Call, parseArguments } from '../tools/define-tool.ts';
import { CallLog } from './call-log.ts';
import { assertAnswerFits, assertContentFits, Turns } from './call-limits.ts';
import type { Gateway } from './gateway.ts';
import { toolList } from './tool-list.ts';

type Arguments = Record<string, unknown> | undefined;

/** One client's calls, from the request to the log record and the answer. */
export class Connection {
  readonly #gateway: Gateway;
  readonly #info: ConnectionInfo;
  readonly #log: CallLog;
  readonly #reads = new Reads();
  readonly #turns = new Turns();
  #writing: Promise<{ desk: Desk; link: ApprovalLink }> | undefined;
  #desk: Desk | undefined;
  #withdrawPresence: (() => void) | undefined;
  #closed = false;
  #initialized = false;

  constructor(gateway: Gateway, transport: ConnectionInfo['transport']) {
    this.#gateway = gateway;
    const id = `${process.pid.toString(36)}-${Math.random().toString(36).slice(2, 12)}`;
    this.#info = { id, client: 'unknown', registeredAs: gateway.options.registeredAs, transport };
    this.#log = new CallLog(gateway.log, this.#info, gateway.sandbox);
  }

  /** Whether the client has gone through the handshake, which only revisions before 2026-07-28 have. */
  get initialized(): boolean {
    return this.#initialized;
  }

  mcpServer(): Server {
    const { toolset } = this.#gateway.options;
    let policy;
    try {
      policy = this.#gateway.sandbox.current();
    } catch {
      // Every call will say why.
    }
    const server = new Server(
      { name: 'gatefold', version },
      { capabilities: { tools: {} }, instructions: toolset.instructions(policy) },
    );
    const meet = (envelope?: unknown) =>
      this.#meet(clientNameIn(envelope) ?? server.getClientVersion()?.name);
    server.oninitialized = () => {
      meet();
      this.#initialized = true;
    };
    server.setRequestHandler('tools/list', (_request, { mcpReq }) => {
      meet(mcpReq.envelope);
      return { tools: toolList(toolset) };
    });
    server.setRequestHandler('tools/call', ({ params }, { mcpReq }) => {
      meet(mcpReq.envelope);
      return this.call(params.name, params.arguments, mcpReq.signal);
    });
    return server;
  }

  call(name: string, given: Arguments, signal: AbortSignal): Promise<CallToolResult> {
    return this.#turns.take(() => this.#call(name, given, signal));
  }

  hasPendingChanges(): boolean {
    return this.#desk?.busy ?? false;
  }

  /** Takes the cards away, and asks no more. */
  async stopAsking(): Promise<void> {
    (await this.#writing)?.link.close();
  }

  /** Withdraws undecided changes, and waits for one that is being committed. */
  async close(): Promise<void> {
    this.#closed = true;
    this.#withdrawPresence?.();
    await this.stopAsking();
    await this.#desk?.close();
    this.#gateway.connections.delete(this);
  }

  #meet(name: string | undefined): void {
    if (name) this.#info.client = name.slice(0, 100);
    if (!this.#closed) this.#withdrawPresence ??= announce(this.#gateway.options.home, this.#info);
  }

  async #call(name: string, given: Arguments, signal: AbortSignal): Promise<CallToolResult> {
    const { toolset, readLimit } = this.#gateway.options;
    const tool = toolset.tools.find((each) => each.name === name);
    const note = {
      tool: name.slice(0, 100),
      paths: [] as string[],
      changeId: undefined as string | undefined,
    };
    let standing: Standing | undefined;
    try {
      if (!tool)
        throw new GatefoldError(
          'INVALID_ARGUMENT',
          `There is no tool ${JSON.stringify(note.tool)}. Use one from the tool list.`,
        );
      if (signal.aborted) throw cancelled();
      const policy = this.#gateway.policy();
      assertContentFits(given);
      const args = parseArguments(tool, given);
      const call: Call = {
        policy,
        signal,
        readLimit,
        pace: new Pace(signal, limits.longWorkMs),
        reads: this.#reads,
        paths: note.paths,
        failures: [],
        changeStatus: async (id) => {
          standing = await (await this.#openDesk()).status(id, signal);
          note.changeId = id;
          return '';
        },
      };
      const result = tool.run(args, call);
      if (typeof result === 'function') {
        const desk = await this.#openDesk();
        if (this.#closed) throw cancelled();
        // From here the desk keeps the log, since the change may outlive this call.
        standing = await desk.submit(name, args, result, signal);
      } else {
        const answer = await result;
        this.#log.read(
          { ...note, bytes: assertAnswerFits(answer), cancelled: signal.aborted },
          call.failures,
        );
        if (!standing) return resultOf(answer);
      }
    } catch (caught) {
      const error = asGatefoldError(caught);
      this.#log.failure(note, tool?.annotations.readOnlyHint === false ? 'change' : 'read', error, given);
      return { ...resultOf(toolset.failure(error, given)), isError: true };
    }
    if (standing.state === 'failed')
      return { ...resultOf(toolset.failure(standing.error, given)), isError: true };
    if (standing.state === 'done') return resultOf(standing.answer);
    return { ...resultOf(toolset.waiting(standing)), _meta: { 'gatefold/waiting': standing.id } };
  }

  async #openDesk(): Promise<Desk> {
    const { options } = this.#gateway;
    const info = () => this.#info;
    this.#writing ??= Promise.all([
      import('../changes/desk.ts'),
      import('../link/approval-link.ts'),
      this.#gateway.store(),
    ]).then(([{ Desk }, { ApprovalLink }, store]) => {
      const link = new ApprovalLink(options.home, info);
      this.#desk = new Desk(
        {
          store,
          info,
          reads: this.#reads,
          brake: options.brake,
          policy: () => this.#gateway.policy(),
          ask: (request, signal) => link.ask(request, signal),
        },
        (note) => this.#log.change(note),
      );
      return { desk: this.#desk, link };
    });
    return (await this.#writing).desk;
  }
}

function resultOf(answer: Answer): CallToolResult {
  return { content: typeof answer === 'string' ? [{ type: 'text', text: answer }] : answer };
}

/** From revision 2026-07-28 on, every request names its client. */
function clientNameIn(envelope: unknown): string | undefined {
  const name = (envelope as Record<string, { name?: unknown }> | undefined)?.[
    'io.modelcontextprotocol/clientInfo'
  ]?.name;
  return typeof name === 'string' ? name : undefined;
}
