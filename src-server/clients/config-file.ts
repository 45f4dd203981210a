// One client's config on disk. It belongs to the user, so an edit proves that it changes nothing else.
import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { asGatefoldError, GatefoldError } from '../contract/errors.ts';
import { replaceFile } from '../home/replace-file.ts';
import { jsonSyntax, strictJsonFault } from './json-syntax.ts';
import type { KnownClient } from './known-clients.ts';
import { ConfigFault, isTable, type Table, tableAt } from './syntax.ts';
import { tomlSyntax } from './toml-syntax.ts';

export const syntaxOf = (client: KnownClient) => (client.syntax === 'toml' ? tomlSyntax : jsonSyntax);

const largestConfig = 256 * 1024 * 1024;

function readBytes(path: string): Buffer | null {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return null;
    if (stats.isFile() && stats.size <= largestConfig) return readFileSync(path);
  } catch (error) {
    throw new ConfigFault(`The system refused to open it (${(error as NodeJS.ErrnoException).code})`);
  }
  throw new ConfigFault('It is not an ordinary file of under 256 MB');
}

function decode(bytes: Buffer): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new ConfigFault('It is not saved as UTF-8. Open it in an editor and save it with that encoding');
  }
}

/** Where a write must land for a link to stay a link, even one whose target is still to be made. */
function behindLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return behindLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

export const describeFault = (file: string, fault: { line: number | null; detail: string }) =>
  `${file}${fault.line === null ? '' : `, line ${fault.line}`}: ${fault.detail}.`;

export class ConfigFile {
  readonly path: string;
  readonly data: Table = {};
  /** Set where the file cannot be read. `data` is then empty, and every edit is refused. */
  readonly fault: ConfigFault | undefined;
  readonly #client: KnownClient;
  readonly #bytes: Buffer | null = null;
  readonly #text: string = '';

  constructor(path: string, client: KnownClient) {
    this.path = path;
    this.#client = client;
    try {
      this.#bytes = readBytes(path);
      this.#text = this.#bytes ? decode(this.#bytes) : '';
      const data = syntaxOf(client).parse(this.#text);
      const servers = data[client.section] ?? {};
      if (!isTable(servers) && !isDeepStrictEqual(servers, []))
        throw new ConfigFault(`"${client.section}" should hold servers by name`);
      this.data = data;
    } catch (error) {
      if (!(error instanceof ConfigFault)) throw error;
      this.fault = error;
    }
  }

  /** What Gatefold reads past, but the client itself does not. */
  get faultForClient(): ConfigFault | undefined {
    const { syntax, name } = this.#client;
    if (syntax !== 'json' || this.fault) return undefined;
    if (this.#bytes?.[0] === 0xef)
      return new ConfigFault(`${name} rejects the byte order mark. Connecting again removes it`, 1);
    const line = strictJsonFault(this.#text)?.line;
    return line ? new ConfigFault(`${name} rejects comments and trailing commas`, line) : undefined;
  }

  /** The text with the entry at `path` replaced by `value`, or removed. */
  edited(path: string[], value?: Table): string {
    if (this.fault) {
      const where = describeFault(this.path, { line: this.fault.line, detail: this.fault.message });
      throw new GatefoldError('INVALID_ARGUMENT', `Cannot read ${where} It was left as it is.`);
    }
    const syntax = syntaxOf(this.#client);
    const holds = (data: Table) => JSON.stringify(tableAt(data, path)) === JSON.stringify(value);
    if (holds(this.data)) return this.#text;
    const [section = '', key = ''] = path;
    const removed = syntax.remove(this.#text, path);
    const text = value ? syntax.add(removed, section, key, value) : removed;
    const data = syntax.parse(text);
    if (holds(data) && isDeepStrictEqual(allBut(data, path), allBut(this.data, path))) return text;
    throw new GatefoldError(
      'CONFLICT',
      `${this.path} is laid out in a way that Gatefold cannot edit safely.`,
    );
  }

  /** Keeps a copy of the old file in `backups` first. */
  save(text: string, backups: string): void {
    if (this.#bytes ? this.#bytes.equals(Buffer.from(text)) : text === '') return;
    try {
      const target = behindLinks(this.path);
      const mode = existsSync(target) ? statSync(target).mode & 0o777 : 0o600;
      if (this.#bytes) {
        // A rename would replace a file that its owner has made read-only.
        accessSync(target, constants.W_OK);
        mkdirSync(backups, { recursive: true, mode: 0o700 });
        const copy = mkdtempSync(join(backups, `${new Date().toISOString().replaceAll(':', '-')}-`));
        writeFileSync(join(copy, basename(this.path)), this.#bytes, { mode: 0o600, flush: true });
      }
      mkdirSync(dirname(target), { recursive: true });
      if (!isDeepStrictEqual(readBytes(this.path), this.#bytes)) throw this.#raced();
      replaceFile(target, text, mode);
      // The umask narrows the mode of a new file.
      chmodSync(target, mode);
      if (readFileSync(this.path, 'utf8') !== text) throw this.#raced();
    } catch (error) {
      throw asGatefoldError(error, this.path);
    }
  }

  #raced = () =>
    new GatefoldError(
      'CONFLICT',
      `${this.#client.name} is writing to ${this.path}. Quit it, then try again.`,
    );
}

/** An emptied section counts as a missing one. */
function allBut(data: unknown, [key = '', ...rest]: string[]): Table {
  const { [key]: inner, ...others } = isTable(data) ? data : {};
  return rest.length === 0 ? others : { ...others, [key]: allBut(inner, rest) };
}
