import * as z from 'zod';
import type { Planner } from '../changes/planner.ts';
import { quote } from '../sandbox/path-rules.ts';
import type { Place } from '../sandbox/resolve.ts';
import { decodeFile, encodeFile, utf8Codec } from '../text/codec.ts';
import { defineTool, writing } from './define-tool.ts';
import { assertTextName } from './text-only.ts';

export function planWrite(
  planner: Planner,
  path: string,
  content: string,
  overwrite: boolean,
): Promise<Place> {
  return planner.rewrite(path, {
    blind: true,
    overwrite,
    async content(before, real) {
      assertTextName(path, real);
      const { codec } = before ? await decodeFile(quote(path), before) : { codec: utf8Codec };
      return encodeFile(quote(path), codec.mark.length > 0 ? content.replace(/^\ufeff/, '') : content, codec);
    },
  });
}

export const writeFile = defineTool({
  name: 'write_file',
  title: 'Write File',
  description:
    'Create a text file, with its folders, or replace all of its content. To change a part, use edit_file.',
  input: z.strictObject({ path: z.string(), content: z.string(), overwrite: z.boolean().default(true) }),
  annotations: writing({ idempotentHint: true, destructiveHint: true }),
  run:
    ({ path, content, overwrite }) =>
    async (planner) => {
      await planWrite(planner, path, content, overwrite);
      return `Successfully wrote to ${path}`;
    },
});
