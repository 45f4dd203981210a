import * as z from 'zod';
import { defineTool, writing } from './define-tool.ts';

export const moveFile = defineTool({
  name: 'move_file',
  title: 'Move File',
  description:
    'Move or rename a file or folder. The destination is its whole new path; missing folders are made.',
  input: z.strictObject({
    source: z.string(),
    destination: z.string(),
    overwrite: z.boolean().default(false),
  }),
  annotations: writing({ idempotentHint: false, destructiveHint: true }),
  run:
    ({ source, destination, overwrite }) =>
    async (planner) => {
      await planner.move(source, destination, overwrite);
      return `Successfully moved ${source} to ${destination}`;
    },
});
