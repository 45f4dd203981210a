import * as z from 'zod';
import { asGatefoldError } from '../contract/errors.ts';
import { quote } from '../sandbox/path-rules.ts';
import { meansAllFolders, resolveStarts } from '../sandbox/resolve.ts';
import { count, cutNote, defineTool, positive, readOnly } from './define-tool.ts';

const counted = (number: number, one: string, many: string) => `${number} ${number === 1 ? one : many}`;

/** The same words whatever is there, so that they tell nothing of hidden files. */
function neverSearched(includeIgnored: boolean): string {
  const ignored = includeIgnored ? '' : 'git-ignored files and .git (includeIgnored: true searches them), ';
  return `[Not searched: ${ignored}binary files, links, files hidden by a rule. In text that is not UTF-8 or UTF-16, only ASCII is found.]`;
}

export const searchContent = defineTool({
  name: 'search_content',
  title: 'Search Content',
  description:
    'Find text in files, PDF and Office documents too. Gives path:line: text. query is plain text, in any case, unless regex (Rust syntax) or caseSensitive. pattern is a file glob; context adds lines around. Skips binary and git-ignored files.',
  input: z.strictObject({
    query: z
      .string()
      .min(1)
      .max(2000)
      .refine((text) => !/[\r\n]/.test(text) && !text.includes('\0'), 'must be one line, with no NUL'),
    path: z.string().optional(),
    regex: z.boolean().optional(),
    caseSensitive: z.boolean().optional(),
    pattern: z.string().optional(),
    context: count.max(20).optional(),
    max_results: positive.optional(),
    offset: count.optional(),
    includeIgnored: z.boolean().optional(),
  }),
  annotations: readOnly,
  aliases: { directory: 'path', root: 'path', file_pattern: 'pattern', case_sensitive: 'caseSensitive' },
  async run(args, { policy, pace, paths }) {
    const { path = '', pattern, regex = false, caseSensitive = false, includeIgnored = false } = args;
    const page = {
      offset: args.offset ?? 0,
      maxResults: args.max_results ?? 100,
      context: args.context ?? 0,
    };
    const query = { text: args.query, regex, caseSensitive };
    const logged = paths.push(path) - 1;
    const starts = resolveStarts(policy, path);
    paths.splice(logged, 1, ...starts.map(({ real }) => real));

    const { search } = await import('../search/search.ts');
    const asked = { policy, starts, query, page, pattern, includeIgnored, platform: process.platform };
    const { results, notes } = await search(asked, pace).catch((error: unknown) => {
      throw asGatefoldError(error, quote(path));
    });
    const { lines, files, shown, more } = results;
    for (const { real } of files) if (!paths.includes(real)) paths.push(real);

    const found = `${counted(shown, 'matching line', 'matching lines')} in ${counted(files.size, 'file', 'files')}`;
    const total = `[${found}${page.offset > 0 ? `, after the first ${page.offset}` : ''}.]`;
    const rest = { ...args, offset: page.offset + shown };
    const offline = meansAllFolders(policy, path) ? policy.roots.filter((root) => root.offline) : [];
    return [
      ...lines,
      ...(shown === 0 && page.offset === 0 ? ['No matches found'] : more ? [] : [total]),
      ...notes,
      ...offline.map(({ name }) => `[Not searched as the folder is offline: ${quote(name)}]`),
      neverSearched(includeIgnored),
      ...(more ? [cutNote(`${found} shown, and there are more`, 'search_content', rest)] : []),
    ].join('\n');
  },
});
