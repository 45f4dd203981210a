import * as z from 'zod';
import { limits } from '../contract/limits.ts';
import { anyEntryGlob } from '../sandbox/glob.ts';
import { paths } from '../sandbox/path-rules.ts';
import { walk } from '../sandbox/walk.ts';
import { atPath, defineTool, globs, positive, readOnly } from './define-tool.ts';

interface Branch {
  name: string;
  type: 'file' | 'directory' | 'cut';
  children?: Branch[];
  /** Not all of its children are shown. */
  truncated?: true | undefined;
}

/** The bytes of an entry's lines in JSON that is indented by two. */
const roomOf = (name: string, depth: number, isFolder: boolean) =>
  Buffer.byteLength(name) + (isFolder ? 28 * depth + 76 : 16 * depth + 44);

export const directoryTree = defineTool({
  name: 'directory_tree',
  title: 'Directory Tree',
  description:
    'The tree below a folder as JSON: name, type and, for folders, children. A large tree is cut from the deepest level up, and cut folders are marked "truncated".',
  input: z.strictObject({
    path: z.string(),
    excludePatterns: globs.default([]),
    max_depth: positive.optional(),
  }),
  annotations: readOnly,
  run: ({ path, excludePatterns, max_depth = Infinity }, call) =>
    atPath(call, path, async ({ real }) => {
      const excluded = anyEntryGlob(
        excludePatterns.map((glob) => (glob.includes('*') ? glob : `**/${glob}`)),
      );
      const top: Branch = { name: '', type: 'directory', children: [], truncated: true };
      let room = limits.answerBytes;
      const start = { real, branch: top, within: '', depth: 0 };
      const end = await walk(
        call.policy,
        start,
        call.pace,
        ({ real: folder, branch, within, depth }, entries, enter) => {
          for (const entry of entries) {
            const { name } = entry;
            if (excludePatterns.length > 0 && excluded(name, within)) continue;
            const isFolder = entry.isDirectory();
            if ((room -= roomOf(name, depth, isFolder)) < 0) return 'stop';
            const child: Branch = isFolder
              ? { name, type: 'directory', children: [], truncated: true }
              : { name, type: 'file' };
            branch.children?.push(child);
            if (isFolder && depth + 1 < max_depth)
              enter({
                real: paths.child(folder, name),
                branch: child,
                within: `${within}${name}/`,
                depth: depth + 1,
              });
          }
          branch.truncated = undefined;
          return undefined;
        },
      );
      if (room < 0 || !end.complete) {
        const rest = top.truncated
          ? `call list_directory with ${JSON.stringify({ path, offset: top.children?.length })}`
          : 'call directory_tree with the path of a folder that is marked "truncated"';
        top.children?.push({
          name: `[${room < 0 ? 'Cut to fit an answer' : 'Partial: stopped at the time limit'}. For the rest, ${rest}]`,
          type: 'cut',
        });
      }
      return JSON.stringify(top.children, null, 2);
    }),
});
