import { needsRecovery, needsUpkeep } from '../changes/places.ts';
import type { Store } from '../changes/store.ts';
import type { ConnectionInfo } from '../contract/connection.ts';
import { asGatefoldError, GatefoldError } from '../contract/errors.ts';
import type { Settings } from '../contract/settings.ts';
import { LogWriter } from '../log/writer.ts';
import type { Policy } from '../sandbox/policy.ts';
import { Sandbox, type SandboxOptions } from '../sandbox/sandbox.ts';
import type { Toolset } from '../tools/toolset.ts';
import { Connection } from './connection.ts';

export interface GatewayOptions extends SandboxOptions {
  toolset: Toolset;
  registeredAs: string | undefined;
  readLimit: number | undefined;
  brake: Partial<Settings['brake']>;
}

const upkeepCheckMs = 60 * 60 * 1000;

/** What all the connections of one server process share. */
export class Gateway {
  readonly options: GatewayOptions;
  readonly sandbox: Sandbox;
  readonly log: LogWriter;
  readonly connections = new Set<Connection>();
  #store: Promise<Store> | undefined;

  constructor(options: GatewayOptions) {
    this.options = options;
    this.sandbox = new Sandbox(options);
    this.log = new LogWriter(options.home);
  }

  /** The policy for a call. */
  policy(): Policy {
    const policy = this.sandbox.current();
    if (!policy.settings.paused) return policy;
    throw new GatefoldError(
      'PAUSED',
      'The user has paused Gatefold, so every call is refused. Ask them to resume it in the Gatefold app.',
    );
  }

  /** Loaded by the first change, so that a server which only reads never pays for it. */
  store(): Promise<Store> {
    return (this.#store ??= import('../changes/store.ts').then(
      ({ Store }) => new Store(this.options.home, this.log),
    ));
  }

  connect(transport: ConnectionInfo['transport']): Connection {
    const connection = new Connection(this, transport);
    this.connections.add(connection);
    return connection;
  }

  /** Settles what a dead server left, and prunes from now on. The promise waits for the recovery only. */
  async start(): Promise<void> {
    await this.#tend(
      async () =>
        needsRecovery(this.options.home) && (await this.store()).exclusively(undefined, async () => {}),
    );
    const upkeep = () =>
      void this.#tend(
        async () =>
          needsUpkeep(this.options.home) && (await this.store()).upkeep(this.sandbox.current().settings),
      );
    upkeep();
    setInterval(upkeep, upkeepCheckMs).unref();
  }

  async close(): Promise<void> {
    await Promise.all([...this.connections].map((connection) => connection.close()));
  }

  async #tend(work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch (error) {
      console.error(`Gatefold: ${asGatefoldError(error, "Gatefold's own folder").message}`);
    }
  }
}
