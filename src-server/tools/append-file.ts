import * as z from 'zod';
import { quote } from '../sandbox/path-rules.ts';
import { decodeFile, encodeFile } from '../text/codec.ts';
import { lineEndOf, withLineEnd } from '../text/line-ends.ts';
import { defineTool, writing } from './define-tool.ts';
import { assertTextName } from './text-only.ts';

export const appendFile = defineTool({
  name: 'append_file',
  title: 'Append to File',
  description:
    'Add text to the end of a text file, which is created if missing. No line break is added for you.',
  input: z.strictObject({ path: z.string(), content: z.string() }),
  annotations: writing({ idempotentHint: false, destructiveHint: false }),
  run:
    ({ path, content }) =>
    async (planner) => {
      await planner.rewrite(path, {
        blind: false,
        async content(before, real) {
          assertTextName(path, real);
          const { text, codec } = await decodeFile(quote(path), before ?? Buffer.alloc(0));
          return encodeFile(quote(path), text + withLineEnd(content, lineEndOf(text)), codec);
        },
      });
      return `Successfully appended to ${path}`;
    },
});
