import * as z from 'zod';
import { defineTool, writing } from './define-tool.ts';

export const deleteFile = defineTool({
  name: 'delete_file',
  title: 'Delete File',
  description: 'Delete a file or folder. A folder that is not empty needs recursive. The user can undo it.',
  input: z.strictObject({ path: z.string(), recursive: z.boolean().default(false) }),
  annotations: writing({ idempotentHint: false, destructiveHint: true }),
  run:
    ({ path, recursive }) =>
    async (planner) => {
      await planner.remove(path, recursive);
      return `Successfully deleted ${path}`;
    },
});
