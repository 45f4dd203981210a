// Finds the filesystem servers that Gatefold replaces, and the folders that they were given.
import { posix, win32 } from 'node:path';
import type { OtherServer } from '../contract/clients.ts';
import type { ConfigFile } from './config-file.ts';
import type { System } from './known-clients.ts';
import { isTable, type Table, tableAt } from './syntax.ts';

const referencePackage =
  /(^|[\\/])(@modelcontextprotocol[\\/]server-filesystem($|[@\\/])|mcp-server-filesystem(\.cmd)?$|src[\\/]filesystem[\\/]dist[\\/]index\.js$)/;
const referenceImage = /(^|\/)mcp\/filesystem($|[:@])/;
const folderVariables = ['MCP_ALLOWED_ROOT', 'MCP_SANDBOX'];

const strings = (values: unknown[]) => values.filter((value) => typeof value === 'string');

/** `cmd /c` and `sh -c` may get the whole command line as one argument. */
function commandWords(command: unknown, args: unknown): string[] {
  const words = strings([command, args].flat());
  const line = words.at(-1) ?? '';
  const isShell = /(cmd(\.exe)?|sh)$/i.test(words[0] ?? '') && /^(\/c|-l?c)$/i.test(words.at(-2) ?? '');
  if (words.length > 1 && !isShell) return words;
  return (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/(["'])(.*?)\1/g, '$2'));
}

/** A container's own paths mean nothing here: its folders are what is mounted into it. */
function mountedFolders(words: string[]): string[] {
  const parts = words.flatMap((word) => /^(--mount|--volume)=(.*)/.exec(word)?.slice(1) ?? word);
  return parts.flatMap((part, index) => {
    const flag = parts[index - 1];
    if (flag === '--mount') return /(?:^|,)(?:src|source)=([^,]+)/.exec(part)?.[1] ?? [];
    return flag === '-v' || flag === '--volume'
      ? (/^(.+?):\//.exec(part.replace(/^(\w):\//, '$1:\\'))?.[1] ?? [])
      : [];
  });
}

/** The folders as the entry spells them, or undefined where it is some other kind of server. */
function givenFolders(entry: Table): string[] | undefined {
  // Older Zed versions nest the three fields under `command`.
  const { command, path, args, env } = isTable(entry.command) ? entry.command : entry;
  const words = commandWords(command ?? path, args);
  const variables = strings(folderVariables.map((name) => tableAt(env, [])?.[name]));
  const reference = words.findLastIndex((word) => referencePackage.test(word));
  if (reference < 0 && variables.length === 0 && !words.some((word) => referenceImage.test(word)))
    return undefined;
  if (words.some((word) => /(^|[\\/])(docker|podman)(\.exe)?$/.test(word)) && words.includes('run'))
    return mountedFolders(words);
  return reference < 0 ? variables : words.slice(reference + 1).filter((word) => !word.startsWith('-'));
}

/** Leaves out what only the client could resolve, such as `.` or `${workspaceFolder}`. */
function absoluteFolder(given: string, system: System, project: string | undefined): string[] {
  const paths = system.platform === 'win32' ? win32 : posix;
  const variables: System['env'] = { ...system.env, userHome: system.userHome, HOME: system.userHome };
  const path = given
    .replace(/^~(?=$|[\\/])/, () => system.userHome)
    .replace(/\$\{(?:env:)?(\w+)\}|^\$(\w+)|%(\w+)%/g, (whole, a, b, c) => variables[a ?? b ?? c] ?? whole);
  if (/\$\{|^[$%]/.test(path)) return [];
  if (paths.isAbsolute(path)) return [paths.normalize(path)];
  return project ? [paths.join(project, path)] : [];
}

export function otherServersIn(
  config: ConfigFile,
  section: string,
  system: System,
): { server: OtherServer; path: string[] }[] {
  // Claude Code keeps a server under one project unless it is told otherwise.
  const projects = Object.keys(tableAt(config.data, ['projects']) ?? {});
  return [undefined, ...projects].flatMap((project) => {
    const scope = project === undefined ? [section] : ['projects', project, section];
    return Object.entries(tableAt(config.data, scope) ?? {}).flatMap(([name, entry]) => {
      const given = isTable(entry) ? givenFolders(entry) : undefined;
      if (!given) return [];
      const folders = [...new Set(given.flatMap((folder) => absoluteFolder(folder, system, project)))];
      const key = project === undefined ? name : `${name} (${project})`;
      return { server: { file: config.path, key, folders }, path: [...scope, name] };
    });
  });
}
