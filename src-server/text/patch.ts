import { formatPatch } from 'diff';
import { limits } from '../contract/limits.ts';
import { diffTexts } from './diff.ts';
import { withFeeds } from './line-ends.ts';

/** An edit as a fenced unified diff, cut to the size of an answer. */
export function fencedPatch(path: string, before: string, after: string): string {
  const hunks = diffTexts(withFeeds(before), withFeeds(after)).map((hunk) => ({
    ...hunk,
    lines: hunk.lines.flatMap((line) =>
      line.endsWith('\n') ? line.slice(0, -1) : [line, '\\ No newline at end of file'],
    ),
  }));
  const whole = formatPatch({
    index: path,
    oldFileName: path,
    newFileName: path,
    oldHeader: 'original',
    newHeader: 'modified',
    hunks,
  });
  const cut = Buffer.byteLength(whole) > limits.answerBytes;
  const patch = cut
    ? `${Buffer.from(whole.slice(0, limits.answerBytes))
        .toString('utf8', 0, limits.answerBytes)
        .replace(/\ufffd$/, '')}\n`
    : whole;
  const longestRun = (patch.match(/`{3,}/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}diff\n${patch}${fence}\n\n${cut ? '[Cut: the diff is longer than an answer. The edit itself is whole; read the file to see the rest.]' : ''}`;
}
