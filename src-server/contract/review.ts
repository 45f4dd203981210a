// A change as people see it: on an approval card, in Activity and in the preview of an undo.
import * as z from 'zod';

const hunkSchema = z.object({
  oldStart: z.number(),
  newStart: z.number(),
  /** Each starts with ' ', '-' or '+', and has no line end. */
  lines: z.array(z.string()),
});
export type Hunk = z.infer<typeof hunkSchema>;

const sizes = { beforeBytes: z.number().nullable(), afterBytes: z.number().nullable() };
export const diffSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('text'),
    hunks: z.array(hunkSchema),
    added: z.number(),
    removed: z.number(),
    /** The whole new text of a Markdown file, for the rendered preview. */
    markdown: z.string().optional(),
  }),
  z.object({ kind: z.literal('binary'), ...sizes }),
  z.object({ kind: z.literal('too-large'), ...sizes }),
  z.object({ kind: z.literal('not-kept'), ...sizes }),
]);
export type Diff = z.infer<typeof diffSchema>;

export const warnings = [
  'mostly-removed',
  'line-ends',
  'invisible-characters',
  'guarded',
  'overwrites',
] as const;
export type Warning = (typeof warnings)[number];

export const operationKinds = ['create', 'modify', 'create-folder', 'move', 'copy', 'delete'] as const;
export type OperationKind = (typeof operationKinds)[number];

export const operationViewSchema = z.object({
  kind: z.enum(operationKinds),
  /** Real and absolute. The source of a move or copy. */
  path: z.string(),
  destination: z.string().optional(),
  entry: z.enum(['file', 'folder', 'link']),
  /** How much is created, copied or deleted. */
  contents: z.object({ files: z.number(), folders: z.number(), bytes: z.number() }).optional(),
  diff: diffSchema.optional(),
  warnings: z.array(z.enum(warnings)),
});
export type OperationView = z.infer<typeof operationViewSchema>;

/** Why a change asks whatever the access level or grant. */
export const askReasons = ['guarded', 'read-in-part', 'changed-since-read', 'cannot-undo', 'brake'] as const;
export const askReasonSchema = z.object({ kind: z.enum(askReasons), path: z.string().optional() });
export type AskReason = z.infer<typeof askReasonSchema>;

export const changeRequestSchema = z.object({
  id: z.string(),
  tool: z.string(),
  operations: z.array(operationViewSchema),
  /** A grant may answer only when this is empty. */
  reasons: z.array(askReasonSchema),
  /** The outermost allowed folders that the change touches. No grant reaches above them. */
  folders: z.array(z.string()),
  /** ISO time until which it can be undone, or null if it cannot be. */
  undoUntil: z.string().nullable(),
});
export type ChangeRequest = z.infer<typeof changeRequestSchema>;

export const decisionSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('approved') }),
  z.object({ kind: z.literal('grant') }),
  z.object({ kind: z.literal('denied'), reason: z.string().max(2000).optional() }),
]);
export type Decision = z.infer<typeof decisionSchema>;
