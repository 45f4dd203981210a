// Connects, disconnects and reports on the known clients. The caller keeps `settings.clients` up to date.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import {
  type ClientId,
  clientIds,
  type ClientProblem,
  type ClientStatus,
  type OtherServer,
} from '../contract/clients.ts';
import { GatefoldError } from '../contract/errors.ts';
import { SettingsFile } from '../home/settings-file.ts';
import { liveConnections } from '../link/presence.ts';
import {
  commandFor,
  nodeCommandFor,
  type Program,
  provideScriptForNode,
  refusePassingPlace,
  stillExists,
} from './command.ts';
import { ConfigFile, syntaxOf } from './config-file.ts';
import { recordMovedConfigs } from './config-paths.ts';
import { entryFor, entryKey, isSwitchedOff, ownEntry } from './entry.ts';
import { knownClients, type System, thisSystem } from './known-clients.ts';
import { otherServersIn } from './other-servers.ts';
import { runningPrograms } from './running.ts';
import { trialClientName, tryCommand, tryInTerminal } from './trial.ts';

export interface Installation {
  home: string;
  program: Program;
  system?: System;
  /** Set where `program` is not the app, so that entries are not expected to name it. */
  headless?: boolean;
}

export class Clients {
  readonly #home: string;
  readonly #program: Program;
  readonly #system: System;
  readonly #headless: boolean;

  constructor({ home, program, system = thisSystem(), headless = false }: Installation) {
    this.#home = home;
    this.#program = program;
    this.#system = system;
    this.#headless = headless;
  }

  async list(): Promise<ClientStatus[]> {
    const programs = await runningPrograms();
    const live = liveConnections(this.#home).filter(({ client }) => client !== trialClientName);
    const wanted = this.#wanted();
    return clientIds.map((id) => {
      const client = knownClients[id];
      const { installed, configs } = this.#find(id);
      const entries = configs.map((config) => ownEntry(config, id));
      const isLive = live.some(({ registeredAs }) => registeredAs === id);
      const problem = installed ? this.#problem(id, configs, wanted.includes(id), isLive) : undefined;
      let state: ClientStatus['state'] = installed ? 'not-connected' : 'not-installed';
      if (problem) state = 'broken';
      else if (entries.some((entry) => entry && !isSwitchedOff(entry)))
        state = isLive ? 'connected' : 'needs-restart';
      return {
        id,
        name: client.name,
        state,
        problem,
        running: programs.some((program) => client.program.test(program)),
        hasOwnFileTools: client.hasOwnFileTools,
        configFiles: configs.map((config) => config.path),
        entry: syntaxOf(client).add(
          '',
          client.section,
          entryKey,
          entryFor(id, this.#command(id), entries[0]),
        ),
        otherServers: configs.flatMap((config) => this.#othersIn(config, id).map(({ server }) => server)),
      };
    });
  }

  /** Also mends a dropped entry or a moved app. */
  async connect(id: ClientId): Promise<void> {
    refusePassingPlace(this.#program);
    const command = this.#command(id);
    if (knownClients[id].needsNode) {
      await provideScriptForNode(this.#program, this.#home, this.#system);
      await tryInTerminal(command);
    } else await tryCommand(command);
    recordMovedConfigs(this.#home, this.#system);
    const path = [knownClients[id].section, entryKey];
    this.#edit(id, this.#find(id).configs, (config) =>
      config.edited(path, entryFor(id, command, ownEntry(config, id))),
    );
  }

  async disconnect(id: ClientId): Promise<void> {
    const configs = this.#find(id).configs.filter((config) => config.fault || ownEntry(config, id));
    this.#edit(id, configs, (config) => config.edited([knownClients[id].section, entryKey]));
  }

  otherServer(id: ClientId, file: string, key: string): OtherServer {
    return this.#findOther(id, file, key).server;
  }

  removeOtherServer(id: ClientId, file: string, key: string): void {
    const { config, path } = this.#findOther(id, file, key);
    this.#edit(id, [config], () => config.edited(path));
  }

  /** For any client that is not in the table. */
  snippet(): string {
    refusePassingPlace(this.#program);
    return JSON.stringify({ mcpServers: { [entryKey]: this.#command('other') } }, null, 2);
  }

  #command(id: ClientId | 'other') {
    const make = id !== 'other' && knownClients[id].needsNode ? nodeCommandFor : commandFor;
    return make(id, this.#program, this.#home, this.#system);
  }

  #wanted(): string[] {
    try {
      if (!this.#headless) recordMovedConfigs(this.#home, this.#system);
      return new SettingsFile(this.#home).read().clients;
    } catch {
      // The doctor reports a home or settings that cannot be used. The configs can still be shown.
      return [];
    }
  }

  #find(id: ClientId): { installed: boolean; configs: ConfigFile[] } {
    const client = knownClients[id];
    const places = client.places(this.#system);
    const used = places.filter(({ file, sign }) => existsSync(file) || existsSync(sign));
    const installed = used.length > 0;
    return {
      installed,
      configs: (installed ? used : places.slice(0, 1)).map(({ file }) => new ConfigFile(file, client)),
    };
  }

  #problem(id: ClientId, configs: ConfigFile[], wanted: boolean, isLive: boolean): ClientProblem | undefined {
    const { command, args, env } = this.#command(id);
    for (const config of configs) {
      const entry = ownEntry(config, id);
      const fault = config.fault ?? (entry && !isLive ? config.faultForClient : undefined);
      if (fault)
        return { kind: 'config-unreadable', file: config.path, line: fault.line, detail: fault.message };
      if (!entry && wanted) return { kind: 'entry-dropped' };
      if (!entry) continue;
      const current = this.#headless
        ? stillExists(entry)
        : isDeepStrictEqual([entry.command, entry.args], [command, args]);
      const hasVariables = Object.entries(env).every(([name, value]) => entry.env?.[name] === value);
      if (!current || !hasVariables) return { kind: 'app-moved' };
    }
    return undefined;
  }

  #othersIn(config: ConfigFile, id: ClientId) {
    const others = otherServersIn(config, knownClients[id].section, this.#system);
    return others.filter(({ server }) => server.key !== entryKey || !ownEntry(config, id));
  }

  #findOther(id: ClientId, file: string, key: string) {
    const config = this.#find(id).configs.find(({ path }) => path === file);
    const other = config && this.#othersIn(config, id).find(({ server }) => server.key === key);
    if (config && other) return { config, ...other };
    throw new GatefoldError('NOT_FOUND', `${file} no longer holds a filesystem server named "${key}".`);
  }

  /** Every edit is worked out before the first is saved, so one bad file leaves all as they were. */
  #edit(id: ClientId, configs: ConfigFile[], change: (config: ConfigFile) => string): void {
    const edits = configs.map((config) => ({ config, text: change(config) }));
    for (const { config, text } of edits) config.save(text, join(this.#home, 'config-backups', id));
  }
}
