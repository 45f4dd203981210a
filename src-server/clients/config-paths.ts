// Whoever can edit a client's config can make it run any program, so the sandbox keeps these out of reach.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { privateFolder } from '../home/home.ts';
import { replaceFile } from '../home/replace-file.ts';
import { knownClients, type System, thisSystem } from './known-clients.ts';

const placesOn = (system: System) =>
  Object.values(knownClients).flatMap((client) => client.places(system).map((place) => place.file));

const recordFile = (home: string) => join(home, 'client-configs.txt');

function recorded(home: string): string[] {
  const file = recordFile(home);
  return existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
}

/** Every place where a known client's config may be, existing or not. Links are not resolved. */
export function clientConfigPaths(home: string, system = thisSystem()): string[] {
  return [...new Set([...placesOn({ ...system, env: {} }), ...placesOn(system), ...recorded(home)])];
}

/** Clients pass no variable such as CODEX_HOME to a server, so the app notes where those moved a config. */
export function recordMovedConfigs(home: string, system: System): void {
  const known = clientConfigPaths(home, { ...system, env: {} });
  const moved = placesOn(system).filter((file) => !known.includes(file));
  if (moved.length > 0)
    replaceFile(recordFile(privateFolder(home)), [...recorded(home), ...moved].join('\n'));
}
