import * as z from 'zod';
import { defineTool, readOnly } from './define-tool.ts';

export const getChangeStatus = defineTool({
  name: 'get_change_status',
  title: 'Get Change Status',
  description: 'Wait for a change that answered "waiting for approval", and get its outcome.',
  input: z.strictObject({ id: z.string() }),
  annotations: readOnly,
  run: ({ id }, call) => call.changeStatus(id),
});
