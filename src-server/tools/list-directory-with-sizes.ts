import type { Dirent } from 'node:fs';
import * as z from 'zod';
import { type FolderView, statOf } from '../sandbox/folder-view.ts';
import { isOnlineOnly } from '../sandbox/open-file.ts';
import { linkTarget, listFolder } from '../sandbox/walk.ts';
import { readableSize } from '../text/sizes.ts';
import { atPath, type Call, count, cutNote, defineTool, readOnly } from './define-tool.ts';
import { oneLine, prefixOf, Rows, walkNotes } from './listing.ts';

function measure({ policy }: Call, held: FolderView, entry: Dirent) {
  const target = entry.isSymbolicLink() ? linkTarget(policy, held.real, entry.name) : undefined;
  let stats;
  try {
    if (typeof target === 'object') stats = statOf(target.real);
    else if (entry.isFile()) stats = held.stat(entry.name);
  } catch {
    // One entry that cannot be looked at does not spoil the list.
  }
  const isFolder = entry.isDirectory() || stats?.isDirectory() === true;
  const size = stats?.isFile() ? stats.size : 0;
  return { name: entry.name, isFolder, size, mark: stats && isOnlineOnly(stats) ? ' (online only)' : '' };
}

export const listDirectoryWithSizes = defineTool({
  name: 'list_directory_with_sizes',
  title: 'List Directory with Sizes',
  description: 'List a folder with the size of each file, and the totals.',
  input: z.strictObject({
    path: z.string(),
    sortBy: z.enum(['name', 'size']).default('name'),
    offset: count.optional().describe('Entries to skip'),
  }),
  annotations: readOnly,
  run: (args, call) =>
    atPath(call, args.path, ({ real }) =>
      listFolder(call.policy, real, call.pace, async (entries, held) => {
        const measured = [];
        for (const entry of entries) {
          if (measured.length % 64 === 63 && call.pace.due) {
            await call.pace.rest();
            if (call.pace.over) break;
          }
          measured.push(measure(call, held, entry));
        }
        measured.sort(
          args.sortBy === 'size'
            ? (one, other) => other.size - one.size
            : (one, other) => one.name.localeCompare(other.name),
        );
        const rows = new Rows(args.offset);
        let folders = 0;
        let bytes = 0;
        for (const { name, isFolder, size, mark } of measured) {
          folders += Number(isFolder);
          bytes += size;
          if (!rows.full)
            rows.add(
              `${prefixOf(isFolder)} ${oneLine(name).padEnd(30)} ${isFolder ? '' : readableSize(size).padStart(10)}${mark}`,
            );
        }
        const cut = cutNote(`${rows.lines.length} entries are shown`, 'list_directory_with_sizes', {
          ...args,
          offset: rows.next,
        });
        return rows.lines
          .concat(
            '',
            `Total: ${measured.length - folders} files, ${folders} directories`,
            `Combined size: ${readableSize(bytes)}`,
          )
          .concat(
            rows.full ? cut : [],
            walkNotes({ complete: measured.length === entries.length, unreadable: 0 }),
          )
          .join('\n');
      }),
    ),
});
