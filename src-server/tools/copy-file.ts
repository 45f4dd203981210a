import { defineTool, writing } from './define-tool.ts';
import { moveFile } from './move-file.ts';

export const copyFile = defineTool({
  name: 'copy_file',
  title: 'Copy File',
  description: 'Copy a file or folder. The destination is the whole path of the copy.',
  input: moveFile.input,
  annotations: writing({ idempotentHint: false, destructiveHint: true }),
  run:
    ({ source, destination, overwrite }) =>
    async (planner) => {
      const skipped = await planner.copy(source, destination, overwrite);
      return `Successfully copied ${source} to ${destination}${skipped > 0 ? `\n[Skipped: ${skipped} hidden by a rule.]` : ''}`;
    },
});
