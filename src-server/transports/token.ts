import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { asGatefoldError, GatefoldError, systemCode } from '../contract/errors.ts';
import { privateFolder } from '../home/home.ts';
import { replaceFile } from '../home/replace-file.ts';

export const tokenFileName = 'http-token';

const newToken = () => randomBytes(32).toString('hex');
const givenToken = () => process.env.GATEFOLD_TOKEN?.trim();

/** GATEFOLD_TOKEN, or else the token stored in the home, which is made on first use. */
export function currentToken(home: string): string {
  const given = givenToken();
  if (given) return checked(given, 'GATEFOLD_TOKEN');
  const path = join(home, tokenFileName);
  try {
    const stored = new TextDecoder().decode(readOrCreate(home, path)).trim();
    return stored ? checked(stored, path) : renewToken(home);
  } catch (error) {
    throw asGatefoldError(error, `The token file ${path}`);
  }
}

/** Running servers refuse the old token from their next request on, and end its sessions. */
export function renewToken(home: string): string {
  if (givenToken()) {
    throw new GatefoldError('NOT_ALLOWED', 'The token comes from GATEFOLD_TOKEN. Change or unset it there.');
  }
  const token = newToken();
  replaceFile(join(privateFolder(home), tokenFileName), `${token}\n`);
  return token;
}

function readOrCreate(home: string, path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    if (systemCode(error) !== 'ENOENT') throw error;
  }
  privateFolder(home);
  try {
    writeFileSync(path, `${newToken()}\n`, { flag: 'wx', mode: 0o600 });
  } catch (error) {
    // Another process made it first, and both must use the same.
    if (systemCode(error) !== 'EEXIST') throw error;
  }
  return readFileSync(path);
}

function checked(token: string, source: string): string {
  if (/^[!-~]+$/.test(token)) return token;
  throw new GatefoldError(
    'INVALID_ARGUMENT',
    `The token in ${source} cannot be sent in a header. Use only ASCII letters, digits and punctuation.`,
  );
}
