import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { accessLevels } from '../contract/settings.ts';
import { findHome } from '../home/home.ts';
import { expandHome } from '../sandbox/folders.ts';
import { loadDotenv } from './dotenv.ts';
import { misuse, oneOf, wholeNumber } from './flags.ts';

const text = { type: 'string' } as const;

export function serveOptions(args: string[]) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      access: text,
      toolset: text,
      transport: text,
      port: text,
      host: text,
      home: text,
      dotenv: text,
      'tls-cert': text,
      'tls-key': text,
      'brake-files': text,
      'brake-bytes': text,
      client: text,
      'with-http': { type: 'boolean' },
    },
  });
  if (values.dotenv !== undefined) loadDotenv(resolve(values.dotenv));
  if (positionals.some((folder) => folder.trim() === '')) throw misuse('A folder cannot be an empty string.');
  const toolset = oneOf('--toolset', values.toolset, ['standard', 'notas']) ?? 'standard';
  // A registered command inherits whatever its client has set, which must not widen the user's choice.
  const variable =
    values.client === undefined
      ? process.env.MCP_ALLOWED_ROOT?.trim() || process.env.MCP_SANDBOX?.trim()
      : undefined;
  const named = positionals.length > 0 ? positionals : variable ? [variable] : undefined;
  const transport = oneOf('--transport', values.transport, ['stdio', 'http']) ?? 'stdio';
  // The working directory does not stay where it was.
  const files = [values.dotenv, values['tls-cert'], values['tls-key']].map((file) => file && resolve(file));
  const [, tlsCert, tlsKey] = files;
  return {
    home: findHome(values.home),
    folders: named && [...new Set(named.map((folder) => resolve(expandHome(folder))))],
    createsFolders: toolset === 'notas' || positionals.length === 0,
    access: oneOf('--access', values.access, accessLevels) ?? (toolset === 'notas' ? 'notes' : undefined),
    secrets: files.flatMap((file) => file || []),
    toolset,
    registeredAs: values.client,
    readLimit: wholeNumber('MCP_MAX_FILE_SIZE', process.env.MCP_MAX_FILE_SIZE || undefined, 1),
    brake: {
      files: wholeNumber('--brake-files', values['brake-files'], 1),
      bytes: wholeNumber('--brake-bytes', values['brake-bytes'], 1),
    },
    transport,
    withHttp: values['with-http'] ?? false,
    http: {
      host: values.host ?? '127.0.0.1',
      port: wholeNumber('--port', values.port, 0, 65_535) ?? 8000,
      tlsCert,
      tlsKey,
    },
  };
}
