// Keeps the app's own server running. It serves Try it and, when switched on, HTTP.
import { EventEmitter, once } from 'node:events';
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { GatefoldError } from '../../src-server/contract/errors.ts';
import { currentToken } from '../../src-server/transports/token.ts';
import type { Topics } from '../ipc/topics.ts';
import type { ServerState } from '../ipc/views.ts';
import type { SettingsStore } from '../settings/settings-store.ts';
import type { Child } from './child.ts';

const keptStderr = 20_000;
/** A server that ran this long was healthy, so the back-off starts over. */
const healthyMs = 30_000;
const backOffMs = (crashes: number) => Math.min(250 * 2 ** crashes, 30_000);

export class Supervisor {
  readonly #home: string;
  readonly #store: SettingsStore;
  readonly #topics: Topics;
  readonly #signals = new EventEmitter<{ running: []; wake: [] }>().setMaxListeners(0);
  #state: ServerState = { state: 'starting', pid: null, restarts: 0, stderr: '', http: { state: 'off' } };
  #child: Child | undefined;
  #port: number | null = null;
  #intent: 'run' | 'restart' | 'stop' = 'run';

  constructor(home: string, store: SettingsStore, topics: Topics) {
    this.#home = home;
    this.#store = store;
    this.#topics = topics;
    topics.on('changed', (topic) => {
      if (topic === 'app' && this.#child && this.#wantedPort() !== this.#port) this.restart();
    });
  }

  get state(): ServerState {
    const { http } = this.#state;
    // The command line can replace the token too.
    return {
      ...this.#state,
      http: http.state === 'on' ? { ...http, token: currentToken(this.#home) } : http,
    };
  }

  /** Resolves only after `stop`. */
  async run(): Promise<void> {
    const { startChild } = await import('./child.ts');
    for (let crashes = 0; this.#intent !== 'stop';) {
      this.#intent = 'run';
      this.#port = this.#wantedPort();
      const startedAt = Date.now();
      this.#child = startChild(this.#home, this.#port, (line) => this.#heard(line));
      await this.#attend(this.#child);
      const crashed = this.#intent === 'run';
      const restarts = this.#state.restarts + Number(crashed);
      this.#update({ state: 'restarting', pid: null, restarts, http: { state: 'off' } });
      if (!crashed || Date.now() - startedAt > healthyMs) crashes = 0;
      if (crashed) await this.#next('wake', backOffMs(crashes++));
    }
  }

  restart(): void {
    if (this.#intent === 'run') void this.#end('restart');
  }

  stop(): Promise<void> {
    return this.#end('stop');
  }

  /** Waits for a server that is still starting. */
  async client(): Promise<Client> {
    if (this.#state.state !== 'running') await this.#next('running', 20_000);
    if (this.#child && this.#state.state === 'running') return this.#child.client;
    throw new GatefoldError('IO', "Gatefold's server is not running. Its output says why.");
  }

  async #attend(child: Child): Promise<void> {
    try {
      await child.ready;
      if (this.#intent === 'run') {
        this.#update({ state: 'running', pid: child.pid });
        this.#signals.emit('running');
      }
      await child.ended;
    } catch (error) {
      if (this.#intent === 'run') this.#heard(`The server did not start: ${(error as Error).message}`);
      await child.client.close();
    }
  }

  async #end(intent: 'restart' | 'stop'): Promise<void> {
    this.#intent = intent;
    this.#update({ state: 'restarting' });
    this.#signals.emit('wake');
    await this.#child?.client.close();
  }

  #next(signal: 'running' | 'wake', mostMs: number): Promise<unknown> {
    return once(this.#signals, signal, { signal: AbortSignal.timeout(mostMs) }).catch(() => {});
  }

  #wantedPort(): number | null {
    const { http } = this.#store.current;
    return http.enabled ? http.port : null;
  }

  #heard(line: string): void {
    const [, url] = /^Gatefold HTTP: listening at (\S+)/.exec(line) ?? [];
    const [, code, message = ''] = /^Gatefold HTTP: failed \((\w+)\): (.*)/.exec(line) ?? [];
    if (url) this.#update({ http: { state: 'on', url, token: '' } });
    if (code) this.#update({ http: { state: 'failed', portInUse: code === 'EADDRINUSE', message } });
    this.#update({ stderr: `${this.#state.stderr}${line}\n`.slice(-keptStderr) });
  }

  #update(change: Partial<ServerState>): void {
    this.#state = { ...this.#state, ...change };
    this.#topics.changed('server');
  }
}
