// The one table of clients. It is on the server's start-up path, so it imports nothing heavy.
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import type { ClientId } from '../contract/clients.ts';

/** All that decides where configs lie, so that every system's rules can be tested on any. */
export interface System {
  platform: string;
  userHome: string;
  env: Record<string, string | undefined>;
}

export const thisSystem = (): System => ({
  platform: process.platform,
  userHome: homedir(),
  env: process.env,
});

export interface Place {
  file: string;
  /** The client is taken to use this place if the file or this path exists. */
  sign: string;
}

export interface KnownClient {
  name: string;
  /** `json` clients reject the comments that `jsonc` clients accept. */
  syntax: 'json' | 'jsonc' | 'toml';
  /** The key that holds its servers. */
  section: string;
  /** Whether its entries carry `"type": "stdio"`. */
  typed?: true;
  /** It forbids ELECTRON_RUN_AS_NODE in an entry, and itself runs on Node, so its entry names that. */
  needsNode?: true;
  hasOwnFileTools: boolean;
  /** Matches its running program: a name on Linux, elsewhere a path with `/` for every separator. */
  program: RegExp;
  /** The first is used where the client has left no sign yet. */
  places(system: System): Place[];
}

const inFolder = (folder: string, ...names: string[]): Place => ({
  file: join(folder, ...names),
  sign: folder,
});

function folderIn({ env, userHome }: System, variable: string, ...usual: string[]): string {
  const moved = env[variable];
  return moved && isAbsolute(moved) ? moved : join(userHome, ...usual);
}

function applicationData(system: System): string {
  if (system.platform === 'darwin') return join(system.userHome, 'Library', 'Application Support');
  if (system.platform === 'win32') return folderIn(system, 'APPDATA', 'AppData', 'Roaming');
  return folderIn(system, 'XDG_CONFIG_HOME', '.config');
}

/** For programs that use `~/.config` on a Mac too. */
const dotConfig = (system: System) =>
  system.platform === 'darwin' ? join(system.userHome, '.config') : applicationData(system);

function claudeDesktopPlaces(system: System): Place[] {
  const name = 'claude_desktop_config.json';
  const classic = inFolder(join(applicationData(system), 'Claude'), name);
  if (system.platform !== 'win32') return [classic];
  const packages = join(folderIn(system, 'LOCALAPPDATA', 'AppData', 'Local'), 'Packages');
  const installed = existsSync(packages) ? readdirSync(packages) : [];
  const packaged = installed
    .filter((folder) => folder.startsWith('Claude_'))
    .map((folder) => {
      const file = join(packages, folder, 'LocalCache', 'Roaming', 'Claude', name);
      // An MSIX app sees the classic file until it has its own, so making one would hide the user's servers.
      return { file, sign: existsSync(classic.file) ? file : join(packages, folder) };
    });
  return [classic, ...packaged];
}

export const knownClients: Record<ClientId, KnownClient> = {
  'claude-desktop': {
    name: 'Claude Desktop',
    syntax: 'json',
    section: 'mcpServers',
    hasOwnFileTools: false,
    program: /\/Claude\.app\/Contents\/MacOS\/|\/AnthropicClaude\/|\/WindowsApps\/Claude_|^claude-desktop$/,
    places: claudeDesktopPlaces,
  },
  'claude-code': {
    name: 'Claude Code',
    syntax: 'json',
    section: 'mcpServers',
    typed: true,
    hasOwnFileTools: true,
    program: /(^|\/bin\/)claude(\.exe)?$/,
    places: (system) => [
      {
        file: join(folderIn(system, 'CLAUDE_CONFIG_DIR'), '.claude.json'),
        sign: folderIn(system, 'CLAUDE_CONFIG_DIR', '.claude'),
      },
    ],
  },
  cursor: {
    name: 'Cursor',
    syntax: 'jsonc',
    section: 'mcpServers',
    hasOwnFileTools: true,
    program: /(^|\/)cursor(\.exe)?$/i,
    places: ({ userHome }) => [inFolder(join(userHome, '.cursor'), 'mcp.json')],
  },
  vscode: {
    name: 'VS Code',
    syntax: 'jsonc',
    section: 'servers',
    typed: true,
    hasOwnFileTools: true,
    program: /\/Visual Studio Code\.app\/|\/Code\.exe$|^code$/,
    places: (system) => [inFolder(join(applicationData(system), 'Code'), 'User', 'mcp.json')],
  },
  windsurf: {
    name: 'Windsurf',
    syntax: 'jsonc',
    section: 'mcpServers',
    hasOwnFileTools: true,
    program: /\/(Windsurf|Devin)\.app\/|(^|\/)(windsurf|devin)(\.exe)?$/i,
    places: (system) => [
      inFolder(join(dotConfig(system), 'devin'), 'mcp_config.json'),
      inFolder(join(system.userHome, '.codeium', 'windsurf'), 'mcp_config.json'),
    ],
  },
  codex: {
    name: 'Codex CLI',
    syntax: 'toml',
    section: 'mcp_servers',
    hasOwnFileTools: true,
    program: /(^|\/)codex(\.exe)?$/i,
    places: (system) => [inFolder(folderIn(system, 'CODEX_HOME', '.codex'), 'config.toml')],
  },
  gemini: {
    name: 'Gemini CLI',
    syntax: 'jsonc',
    section: 'mcpServers',
    needsNode: true,
    hasOwnFileTools: true,
    program: /(^|\/)gemini(\.exe)?$/,
    places: (system) => [inFolder(join(folderIn(system, 'GEMINI_CLI_HOME'), '.gemini'), 'settings.json')],
  },
  zed: {
    name: 'Zed',
    syntax: 'jsonc',
    section: 'context_servers',
    hasOwnFileTools: true,
    program: /\/Zed\.(app\/|exe$)|^zed-editor$/,
    places: (system) => [
      inFolder(join(dotConfig(system), system.platform === 'win32' ? 'Zed' : 'zed'), 'settings.json'),
    ],
  },
  'lm-studio': {
    name: 'LM Studio',
    syntax: 'json',
    section: 'mcpServers',
    hasOwnFileTools: false,
    program: /\/LM Studio\.(app\/|exe$)|^lm-studio$/,
    places: ({ userHome }) => [
      inFolder(join(userHome, '.lmstudio'), 'mcp.json'),
      inFolder(join(userHome, '.cache', 'lm-studio'), 'mcp.json'),
    ],
  },
};
