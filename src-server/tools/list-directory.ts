import * as z from 'zod';
import { paths } from '../sandbox/path-rules.ts';
import { meansAllFolders } from '../sandbox/resolve.ts';
import { listFolder, type WalkEnd } from '../sandbox/walk.ts';
import { atPath, type Call, count, cutNote, defineTool, positive, readOnly } from './define-tool.ts';
import { cloudMark, oneLine, prefixOf, Rows, showsAsFolder, walkNotes } from './listing.ts';

/** Adds a folder's entries to `rows`, each subfolder's right after it. `lead` goes before every name. */
export async function listInto(
  rows: Rows,
  call: Call,
  real: string,
  lead: string,
  depth: number,
  end: WalkEnd,
): Promise<void> {
  const { policy, pace } = call;
  await listFolder(policy, real, pace, async (entries, held) => {
    for (const entry of entries) {
      if (rows.full || !end.complete) return;
      const name = lead + entry.name;
      rows.add(`${prefixOf(showsAsFolder(policy, real, entry))} ${oneLine(name)}${cloudMark(held, entry)}`);
      if (depth === 1 || !entry.isDirectory()) continue;
      await listInto(rows, call, paths.child(real, entry.name), `${name}/`, depth - 1, end).catch(() => {
        if (pace.over) end.complete = false;
        else end.unreadable++;
      });
    }
  });
}

export function listAllFolders(rows: Rows, { policy }: Call): void {
  for (const { name } of policy.roots) rows.add(`[DIR] ${oneLine(name)}`);
}

export const listDirectory = defineTool({
  name: 'list_directory',
  title: 'List Directory',
  description:
    'List a folder, sorted, with [DIR] or [FILE] before each name. With no path, the allowed folder.',
  input: z.strictObject({
    path: z.string().optional(),
    max_depth: positive.max(100).optional().describe('Default 1'),
    offset: count.optional().describe('Entries to skip'),
  }),
  annotations: readOnly,
  async run(args, call) {
    const rows = new Rows(args.offset);
    const end = { complete: true, unreadable: 0 };
    if (meansAllFolders(call.policy, args.path)) listAllFolders(rows, call);
    else
      await atPath(call, args.path ?? '', ({ real }) =>
        listInto(rows, call, real, '', args.max_depth ?? 1, end),
      );
    const cut = rows.full
      ? [cutNote(`${rows.lines.length} entries are shown`, 'list_directory', { ...args, offset: rows.next })]
      : [];
    return rows.lines.concat(cut, walkNotes(end)).join('\n');
  },
});
