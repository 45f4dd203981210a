import * as z from 'zod';
import { asGatefoldError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import { readEditable } from '../sandbox/open-file.ts';
import type { Pace } from '../sandbox/pace.ts';
import { quote } from '../sandbox/path-rules.ts';
import { decodeFile, encodeFile } from '../text/codec.ts';
import { applyEdit } from '../text/edit.ts';
import { fencedPatch } from '../text/patch.ts';
import { atPath, defineTool, writing } from './define-tool.ts';
import { assertTextName } from './text-only.ts';

const input = z.strictObject({
  path: z.string(),
  edits: z
    .array(z.strictObject({ oldText: z.string(), newText: z.string(), replaceAll: z.boolean().optional() }))
    .max(limits.operations),
  dryRun: z.boolean().default(false).describe('Only show the diff'),
  encoding: z.string().optional(),
});

async function edited({ path, edits, encoding }: z.output<typeof input>, bytes: Buffer, pace: Pace) {
  const { text: before, codec } = await decodeFile(quote(path), bytes, encoding);
  let text = before;
  for (const [index, edit] of edits.entries()) {
    await pace.go();
    text = applyEdit(text, edit, `the oldText of edit ${index + 1} in ${quote(path)}`);
  }
  await pace.go();
  const encoded = encodeFile(quote(path), text, codec);
  await pace.go();
  return { bytes: encoded, patch: fencedPatch(path, before, text) };
}

export const editFile = defineTool({
  name: 'edit_file',
  title: 'Edit File',
  description:
    'Replace parts of a text file, in order, and get the diff. Each oldText must match once, unless replaceAll is set.',
  input,
  annotations: writing({ idempotentHint: false, destructiveHint: true }),
  run(args, call) {
    const { path, encoding } = args;
    if (args.dryRun) {
      return atPath(call, path, async ({ real }) => {
        assertTextName(path, real);
        return (await edited(args, (await readEditable(real)).bytes, call.pace)).patch;
      });
    }
    return async (planner) => {
      let patch = '';
      await planner.rewrite(path, {
        blind: false,
        encoding,
        async content(before, real) {
          if (!before) throw asGatefoldError({ code: 'ENOENT' }, quote(path));
          assertTextName(path, real);
          const result = await edited(args, before, planner.draft.pace);
          patch = result.patch;
          return result.bytes;
        },
      });
      return patch;
    };
  },
});
