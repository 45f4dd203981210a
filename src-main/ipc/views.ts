// What the main process tells the window. Types only.
import type { ConnectionInfo } from '../../src-server/contract/connection.ts';
import type { ErrorCode } from '../../src-server/contract/errors.ts';
import type { Progress } from '../../src-server/contract/history.ts';
import type { LogRecord } from '../../src-server/contract/log.ts';
import type { ChangeRequest } from '../../src-server/contract/review.ts';
import type { Language, Settings, Verdict } from '../../src-server/contract/settings.ts';

export interface AppState {
  /** The defaults while `settingsError` is set. */
  settings: Settings;
  settingsError: string | null;
  settingsFile: string;
  offlineFolders: string[];
  /** The language in force, with `system` resolved. */
  language: Language;
  platform: string;
  version: string;
  userHome: string;
}

export interface Approval extends ChangeRequest {
  connection: ConnectionInfo;
  askedAt: string;
  /** The subfolder that a grant from this card would cover, or null where none is offered. */
  grantFolder: string | null;
}

export interface Grant {
  id: string;
  connection: ConnectionInfo;
  folder: string;
  /** ISO time, or null for "until it disconnects". */
  until: string | null;
}

export interface ActivityRow extends Pick<
  LogRecord,
  'time' | 'client' | 'tool' | 'effect' | 'outcome' | 'decision' | 'changeId'
> {
  id: number;
  /** The first of its paths. */
  path: string | null;
  pathCount: number;
}

export interface ActivityPage {
  rows: ActivityRow[];
  /** Pass as `cursor` for the next, older page. */
  next: string | null;
}

export interface Overview {
  /** Oldest first, with empty buckets too: hours for one day, otherwise days. */
  buckets: { start: string; reads: number; changes: number; denials: number }[];
  today: { client: string; read: string[]; readCount: number; changed: string[]; changedCount: number }[];
}

export interface ServerState {
  state: 'starting' | 'running' | 'restarting';
  pid: number | null;
  restarts: number;
  stderr: string;
  http:
    | { state: 'off' }
    | { state: 'on'; url: string; token: string }
    | { state: 'failed'; portInUse: boolean; message: string };
}

export interface ToolInfo {
  name: string;
  description: string;
  readOnly: boolean;
  inputSchema: Record<string, unknown>;
}

export interface ToolAnswer {
  isError: boolean;
  content: ({ type: 'text'; text: string } | { type: 'image' | 'audio'; data: string; mimeType: string })[];
}

export type PathExplanation = { path: string; verdict: Verdict } | { path: string; error: Failure };

/** Long work that the window can show and cancel. */
export interface Task {
  id: string;
  kind: 'index' | 'export' | 'verify' | 'undo' | 'tool';
  progress: Progress | null;
  cancellable: boolean;
}

export interface Failure {
  code: ErrorCode;
  message: string;
}

/** Errors lose their fields when thrown across the bridge, so they travel as values. */
export type Reply<T> = { value: T } | { error: Failure };

export type Screen =
  | 'overview'
  | 'approvals'
  | 'activity'
  | 'folders'
  | 'clients'
  | 'rules'
  | 'server'
  | 'settings';
