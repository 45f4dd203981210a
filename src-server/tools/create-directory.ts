import * as z from 'zod';
import { defineTool, writing } from './define-tool.ts';

export const createDirectory = defineTool({
  name: 'create_directory',
  title: 'Create Directory',
  description: 'Create a folder, with its parents. Succeeds if it exists.',
  input: z.strictObject({ path: z.string() }),
  annotations: writing({ idempotentHint: true, destructiveHint: false }),
  run:
    ({ path }) =>
    async (planner) => {
      await planner.makeFolder(path);
      return `Successfully created directory ${path}`;
    },
});
