export const clientIds = [
  'claude-desktop',
  'claude-code',
  'cursor',
  'vscode',
  'windsurf',
  'codex',
  'gemini',
  'zed',
  'lm-studio',
] as const;
export type ClientId = (typeof clientIds)[number];

export type ClientProblem =
  | { kind: 'entry-dropped' }
  | { kind: 'app-moved' }
  | { kind: 'config-unreadable'; file: string; line: number | null; detail: string };

/** Another filesystem server in a client's config, through which the model writes without approval. */
export interface OtherServer {
  file: string;
  key: string;
  folders: string[];
}

export interface ClientStatus {
  id: ClientId;
  name: string;
  state: 'not-installed' | 'not-connected' | 'needs-restart' | 'connected' | 'broken';
  problem?: ClientProblem;
  /** Whether the client's program is running, where that can be told. */
  running: boolean;
  hasOwnFileTools: boolean;
  configFiles: string[];
  /** Our entry, as that client's file spells it. */
  entry: string;
  otherServers: OtherServer[];
}

export type CheckId =
  | 'home'
  | 'settings'
  | 'paused'
  | 'folders'
  | 'folder-offline'
  | 'server'
  | 'ripgrep'
  | 'app-record'
  | 'client-entry-dropped'
  | 'client-app-moved'
  | 'client-config-unreadable'
  | 'client-other-server'
  | 'client';

/** One finding of `gatefold doctor`. The app words it by `id`, and shows `subject` and `detail` as they are. */
export interface Check {
  id: CheckId;
  ok: boolean;
  subject?: string;
  detail?: string;
  /** In English, for the command line. */
  cause: string;
  cure?: string;
  /** Set where connecting this client again is the cure. */
  repair?: ClientId;
}
