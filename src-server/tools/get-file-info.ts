import * as z from 'zod';
import { asGatefoldError } from '../contract/errors.ts';
import { inView, statOf } from '../sandbox/folder-view.ts';
import { isOnlineOnly } from '../sandbox/open-file.ts';
import { quote } from '../sandbox/path-rules.ts';
import { readableSize } from '../text/sizes.ts';
import { atPath, defineTool, readOnly } from './define-tool.ts';

const letters = (mode: number) =>
  'rwxrwxrwx'.replace(/./g, (letter, at: number) => (mode & (0o400 >> at) ? letter : '-'));

export const getFileInfo = defineTool({
  name: 'get_file_info',
  title: 'Get File Info',
  description: 'Size, dates, type and permissions of a file or folder.',
  input: z.strictObject({ path: z.string() }),
  annotations: readOnly,
  run: ({ path }, call) =>
    atPath(call, path, ({ real }) => {
      const isRoot = call.policy.rootOf(real)?.real === real;
      // The folder above an allowed one may be closed to the user.
      const stats = isRoot ? inView(real, (folder) => folder.stat('.')) : statOf(real);
      if (!stats || stats.isSymbolicLink())
        throw asGatefoldError({ code: stats ? 'ELOOP' : 'ENOENT' }, quote(path));
      return `size: ${stats.size}
created: ${stats.birthtime.toISOString()}
modified: ${stats.mtime.toISOString()}
accessed: ${stats.atime.toISOString()}
isDirectory: ${stats.isDirectory()}
isFile: ${stats.isFile()}
permissions: ${(stats.mode & 0o777).toString(8).padStart(3, '0')}
mode: ${stats.isDirectory() ? 'd' : '-'}${letters(stats.mode)}
readableSize: ${readableSize(stats.size)}${isOnlineOnly(stats) ? '\nonlineOnly: true' : ''}`;
    }),
});
