import type { ErrorCode } from './errors.ts';

export const outcomes = [
  /** A read, or a writing call that changed nothing. */
  'ok',
  'applied',
  /** The call answered before the user did. A later record with the same `changeId` has the end. */
  'waiting',
  /** Refused by a rule or by the user. `decision` tells which. */
  'denied',
  'cancelled',
  'conflict',
  'failed',
  /** A server died during the change, and recovery took it back. */
  'rolled-back',
] as const;
export type Outcome = (typeof outcomes)[number];

export const decisions = ['auto', 'approved', 'grant', 'denied'] as const;

/** What the server reports about one call. It never holds file contents. */
export interface LogEntry {
  client: string;
  connection: string;
  tool: string;
  effect: 'read' | 'change';
  /** Real and absolute where they resolved, otherwise as spelled. */
  paths: string[];
  outcome: Outcome;
  decision?: (typeof decisions)[number];
  changeId?: string;
  /** The changes that this one takes back. */
  undoes?: string[];
  code?: ErrorCode;
  message?: string;
  /** Bytes answered by a read, or written by a change. */
  bytes?: number;
  /** SHA-256 of each changed file before and after. */
  hashes?: { path: string; before: string | null; after: string | null }[];
}

export interface LogRecord extends LogEntry {
  format: 1;
  /** ISO, UTC. */
  time: string;
  /** Chains this record to the one before it in its file. */
  hash: string;
}

export interface LogCheck {
  files: number;
  records: number;
  /** The first bad record of each damaged file. */
  problems: { file: string; line: number; kind: 'unreadable' | 'chain-broken' | 'torn-last-line' }[];
}
