import * as z from 'zod';
import { anyEntryGlob, entryGlob } from '../sandbox/glob.ts';
import { spellBelow } from '../sandbox/locate.ts';
import { fold, paths } from '../sandbox/path-rules.ts';
import { meansAllFolders, type Place, resolveStarts } from '../sandbox/resolve.ts';
import { walk } from '../sandbox/walk.ts';
import { atPath, count, cutNote, defineTool, globs, positive, readOnly } from './define-tool.ts';
import { oneLine, Rows, walkNotes } from './listing.ts';

export const searchFiles = defineTool({
  name: 'search_files',
  title: 'Search Files',
  description: 'Find files and folders by name, at any depth. To look inside files, use search_content.',
  input: z.strictObject({
    path: z.string().optional().describe('Default: all allowed folders'),
    pattern: z.string().optional().describe('Glob: *.pdf on names, src/**/*.ts on paths'),
    query: z.string().optional().describe('A part of the name, in any case'),
    excludePatterns: globs.default([]),
    max_results: positive.optional(),
    offset: count.optional(),
  }),
  aliases: { directory: 'path', root: 'path', file_pattern: 'pattern' },
  annotations: readOnly,
  async run(args, call) {
    const { policy, pace } = call;
    const matches = args.pattern ? entryGlob(args.pattern) : undefined;
    const excluded = args.excludePatterns.length > 0 ? anyEntryGlob(args.excludePatterns) : undefined;
    const query = args.query && fold(args.query);
    const rows = new Rows(args.offset, args.max_results);
    const notes: string[] = [];

    const search = async ({ real, spelled }: Place) => {
      const end = await walk(
        policy,
        { real, within: '' },
        pace,
        ({ real: folder, within }, entries, enter) => {
          for (const entry of entries) {
            const { name } = entry;
            if (excluded?.(name, within)) continue;
            if (entry.isDirectory()) enter({ real: paths.child(folder, name), within: `${within}${name}/` });
            if ((matches && !matches(name, within)) || (query && !fold(name).includes(query))) continue;
            rows.add(rows.full ? '' : oneLine(spellBelow(spelled, within + name)));
          }
        },
      );
      notes.push(...walkNotes(end));
    };
    if (meansAllFolders(policy, args.path)) {
      for (const { spelled } of resolveStarts(policy)) await atPath(call, spelled, search);
      notes.push(
        ...policy.roots
          .filter(({ offline }) => offline)
          .map(({ name }) => `[Not searched: ${name} is offline.]`),
      );
    } else await atPath(call, args.path ?? '', search);

    if (rows.full)
      notes.unshift(
        cutNote(`${rows.lines.length} of ${rows.total} matches are shown`, 'search_files', {
          ...args,
          offset: rows.next,
        }),
      );
    return [...(rows.lines.length > 0 ? rows.lines.sort() : ['No matches found']), ...notes].join('\n');
  },
});
