import * as z from 'zod';
import type { OperationView } from './review.ts';

export const undoRequestSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('change'), changeId: z.string() }),
  z.object({ kind: z.literal('rollback'), client: z.string(), since: z.iso.datetime() }),
  z.object({ kind: z.literal('restore'), path: z.string(), hash: z.string().regex(/^[0-9a-f]{64}$/) }),
]);
export type UndoRequest = z.infer<typeof undoRequestSchema>;

/** What to do with a file that has changed since: stop, leave that file out, or replace it (and keep it). */
export const conflictChoiceSchema = z.enum(['refuse', 'skip', 'overwrite']);
export type ConflictChoice = z.infer<typeof conflictChoiceSchema>;

export interface UndoConflict {
  path: string;
  kind: 'changed' | 'missing' | 'occupied';
}

export interface UndoPreview {
  /** How many changes it takes back. */
  changes: number;
  /** What will happen under the choice that the preview was made with. `refuse` previews as `overwrite`. */
  operations: OperationView[];
  conflicts: UndoConflict[];
  /** False when what it replaces does not fit among the kept versions. */
  undoable: boolean;
  /** Handed back with the undo, which refuses if the files are no longer as previewed. */
  signature: string;
}

export interface ChangeDetail {
  id: string;
  time: string;
  client: string;
  tool: string;
  operations: OperationView[];
  undoUntil: string | null;
  /** The change that took this one back, while that one stands. */
  undoneBy: string | null;
}

export interface FileVersion {
  hash: string;
  bytes: number;
  changeId: string;
  time: string;
  client: string;
  /** Whether the file held this content before that change or after it. */
  side: 'before' | 'after';
  current: boolean;
}

export interface Progress {
  done: number;
  total: number;
}
