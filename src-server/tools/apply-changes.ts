import * as z from 'zod';
import type { Plan } from '../changes/planner.ts';
import { asGatefoldError, GatefoldError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import { appendFile } from './append-file.ts';
import { copyFile } from './copy-file.ts';
import { createDirectory } from './create-directory.ts';
import { type Call, defineTool, parseArguments, type Tool, writing } from './define-tool.ts';
import { deleteFile } from './delete-file.ts';
import { editFile } from './edit-file.ts';
import { moveFile } from './move-file.ts';
import { writeFile } from './write-file.ts';

const kinds = new Map<string, Tool>(
  [writeFile, editFile, appendFile, createDirectory, moveFile, copyFile, deleteFile].map((tool) => [
    tool.name,
    tool,
  ]),
);

/** Each tool checks its own arguments. They are named here since some clients drop those that a schema omits. */
const change = z.looseObject({ tool: z.enum([...kinds.keys()]) }).extend(
  z
    .object({
      path: z.string(),
      content: z.string(),
      edits: editFile.input.shape.edits,
      source: z.string(),
      destination: z.string(),
      overwrite: z.boolean(),
      recursive: z.boolean(),
    })
    .partial().shape,
);

function numbered(caught: unknown, index: number): GatefoldError {
  const { code, message, detail } = asGatefoldError(caught);
  return new GatefoldError(code, `Change ${index + 1} failed, so none was made: ${message}`, detail);
}

function planOf({ tool: name, ...args }: { tool: string }, call: Call): Plan {
  const tool = kinds.get(name);
  const plan =
    tool && !('dryRun' in args && args.dryRun) ? tool.run(parseArguments(tool, args), call) : undefined;
  if (typeof plan === 'function') return plan;
  throw new GatefoldError(
    'INVALID_ARGUMENT',
    'dryRun cannot be part of a batch. Call edit_file for a preview.',
  );
}

export const applyChanges = defineTool({
  name: 'apply_changes',
  title: 'Apply Changes',
  description:
    'Make many changes as one: one approval, all or nothing, one undo. Later ones see the results of earlier ones. Each is a tool\'s name with that tool\'s arguments, e.g. {"tool":"move_file","source":"a.pdf","destination":"bills/a.pdf"}.',
  input: z.strictObject({ changes: z.array(change).min(1) }),
  annotations: writing({ idempotentHint: false, destructiveHint: true }),
  run({ changes }, call) {
    if (changes.length > limits.operations) {
      throw new GatefoldError(
        'LIMIT',
        `One call can make ${limits.operations.toLocaleString('en')} changes, and this has ${changes.length}. Split it.`,
      );
    }
    const plans = changes.map((each, index) => {
      try {
        return planOf(each, call);
      } catch (error) {
        throw numbered(error, index);
      }
    });
    return async (planner) => {
      const notes = [];
      for (const [index, plan] of plans.entries()) {
        try {
          const note = /\n(\[Skipped: .*\])$/.exec(await plan(planner))?.[1];
          if (note) notes.push(`\nChange ${index + 1}: ${note}`);
        } catch (error) {
          throw numbered(error, index);
        }
      }
      return `Successfully applied ${plans.length} ${plans.length === 1 ? 'change' : 'changes'}${notes.slice(0, 500).join('')}`;
    };
  },
});
