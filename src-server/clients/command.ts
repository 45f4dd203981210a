// The command that a client runs to start the server.
import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { version } from '../../package.json';
import { GatefoldError } from '../contract/errors.ts';
import { findHome, privateFolder } from '../home/home.ts';
import type { System } from './known-clients.ts';

export interface Program {
  /** The app's own binary, which is run as Node. */
  binary: string;
  /** The path of gatefold.cjs. */
  script: string;
}

export interface Command {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** The AppImage that `binary` is part of. The variables may also be inherited from another program's. */
export function appImageOf(binary: string, { APPIMAGE, APPDIR }: System['env']): string | undefined {
  return APPDIR && binary.startsWith(APPDIR + sep) ? APPIMAGE : undefined;
}

function startOf({ binary, script }: Program, env: System['env']): string[] {
  const appImage = appImageOf(binary, env);
  if (!appImage) return [binary, script];
  // An AppImage is mounted somewhere new at each start, so the script is found from the running binary.
  const find = `require(path.join(process.execPath,'..','${relative(dirname(binary), script)}'))`;
  // Its launcher may put --no-sandbox first, which Node refuses, unless it sees the word already. After
  // `--` the word switches nothing off: it only takes the script's place among the arguments.
  return [appImage, '-e', find, '--', '--no-sandbox'];
}

const serve = (id: string, home: string) => [
  'serve',
  '--client',
  id,
  ...(home === findHome('') ? [] : ['--home', home]),
];

export function commandFor(id: string, program: Program, home: string, system: System): Command {
  const [command = '', ...start] = startOf(program, system.env);
  return { command, args: [...start, ...serve(id, home)], env: { ELECTRON_RUN_AS_NODE: '1' } };
}

/** Node cannot look into an AppImage, so it runs a copy. After an update, the new name calls for a repair. */
const scriptForNode = ({ binary, script }: Program, home: string, system: System) =>
  appImageOf(binary, system.env) ? join(home, 'server', version, basename(script)) : script;

/** `node` is left for the client to find, so the entry outlives an upgrade of Node. */
export function nodeCommandFor(id: string, program: Program, home: string, system: System): Command {
  return { command: 'node', args: [scriptForNode(program, home, system), ...serve(id, home)], env: {} };
}

export async function provideScriptForNode(program: Program, home: string, system: System): Promise<void> {
  const script = scriptForNode(program, home, system);
  if (script === program.script) return;
  privateFolder(home);
  await cp(dirname(program.script), dirname(script), { recursive: true });
}

/** A Mac runs an app that was never moved out of its download from a path that does not last. */
export function refusePassingPlace({ binary }: Program): void {
  if (!/\/AppTranslocation\/|^\/Volumes\/Gatefold[^/]*\/Gatefold\.app\//.test(binary)) return;
  throw new GatefoldError(
    'NOT_ALLOWED',
    'Gatefold is running from a temporary place, where a client could not find it again. Quit Gatefold, drag it into the Applications folder, and open it from there.',
  );
}

/** Whether the files that a registered command names are still there. */
export const stillExists = ({ command, args: [script = ''] }: Pick<Command, 'command' | 'args'>) =>
  (command === 'node' || existsSync(command)) && (script === '-e' || existsSync(script));
