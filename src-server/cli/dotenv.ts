import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { asGatefoldError } from '../contract/errors.ts';
import { expandHome } from '../sandbox/folders.ts';
import { quote } from '../sandbox/path-rules.ts';
import { markedCodec } from '../text/codec.ts';
import { withFeeds } from '../text/line-ends.ts';
import { misuse } from './flags.ts';

const folderVariables = ['MCP_ALLOWED_ROOT', 'MCP_SANDBOX', 'GATEFOLD_HOME'];
const otherVariables = ['MCP_MAX_FILE_SIZE', 'GATEFOLD_TOKEN'];

/** Sets Gatefold's own variables from a file, where the environment has none. Folders start at the file's. */
export function loadDotenv(file: string): void {
  let bytes;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw misuse(`--dotenv: ${quote(file)} cannot be read (${asGatefoldError(error).code}).`);
  }
  const codec = markedCodec(bytes);
  const text = codec.decode(bytes.subarray(codec.mark.length));
  if (text === undefined)
    throw misuse(`--dotenv: ${quote(file)} is not UTF-8 or UTF-16 text. Save it as UTF-8.`);
  const found = parseEnv(withFeeds(text)) as Record<string, string | undefined>;
  for (const name of [...folderVariables, ...otherVariables]) {
    const value = found[name];
    if (value)
      process.env[name] ||= folderVariables.includes(name)
        ? resolve(dirname(file), expandHome(value))
        : value;
  }
}
