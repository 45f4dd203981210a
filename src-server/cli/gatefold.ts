#!/usr/bin/env node
import { version } from '../../package.json';
import { asGatefoldError, GatefoldError, systemCode } from '../contract/errors.ts';
import { findHome } from '../home/home.ts';
import { withCodeCache } from './code-cache.ts';
import { usage } from './usage.ts';

const homeIn = (args: string[]) =>
  findHome(args.includes('--home') ? args[args.indexOf('--home') + 1] : undefined);

const commands: Record<string, () => Promise<{ run(args: string[]): Promise<number> }>> = {
  serve: () => withCodeCache(homeIn(process.argv.slice(3)), () => import('./serve.ts')),
  log: () => import('./log.ts'),
  undo: () => import('./undo.ts'),
  doctor: () => import('./doctor.ts'),
  token: () => import('./token.ts'),
};

async function main([name = '', ...args]: string[]): Promise<number> {
  const wantsHelp = [name, ...args].some((word) => word === '--help' || word === '-h') || name === 'help';
  if (wantsHelp || name === '--version') {
    console.log(wantsHelp ? usage : version);
    return 0;
  }
  const command = Object.hasOwn(commands, name) ? commands[name] : undefined;
  if (!command) {
    console.error(name ? `gatefold: there is no command ${JSON.stringify(name)}.\n\n${usage}` : usage);
    return 2;
  }
  try {
    return await (await command()).run(args);
  } catch (error) {
    const misuse =
      systemCode(error)?.startsWith('ERR_PARSE_ARGS') ||
      (error instanceof GatefoldError && error.code === 'INVALID_ARGUMENT');
    const told = misuse || systemCode(error) === 'EADDRINUSE' ? (error as Error) : asGatefoldError(error);
    console.error(`gatefold: ${told.message}`);
    return misuse ? 2 : 1;
  }
}

// Run as Node, Electron would take a user's .asar file for a folder.
Object.assign(process, { noAsar: true });
void main(process.argv.slice(2)).then((code) => (process.exitCode = code));
