import { GatefoldError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import { countFeeds, lineEndOf, withFeeds, withLineEnd } from './line-ends.ts';
import { looseMatches, type Match, nearestLines } from './loose-match.ts';

export interface Edit {
  oldText: string;
  newText: string;
  replaceAll?: boolean | undefined;
}

const mostNamed = 20;

function exactMatches(text: string, { oldText, newText, replaceAll }: Edit): Match[] {
  const matches: Match[] = [];
  // Overlapping matches make a single edit as doubtful as separate ones do.
  const step = replaceAll ? oldText.length : 1;
  for (let at = text.indexOf(oldText); at >= 0; at = text.indexOf(oldText, at + step)) {
    matches.push({ from: at, to: at + oldText.length, replacement: newText });
    if (!replaceAll && matches.length > mostNamed) break;
    if (matches.length > 1_000_000)
      throw new GatefoldError('LIMIT', 'oldText matches over 1,000,000 times. Make it longer.');
  }
  return matches;
}

/** Turns rising positions in the text with LF line ends into positions in the original. */
function originalPositions(original: string): (position: number) => number {
  let dropped = 0;
  let next = original.indexOf('\r\n');
  return (position) => {
    while (next >= 0 && next - dropped < position) {
      dropped++;
      next = original.indexOf('\r\n', next + 2);
    }
    return position + dropped;
  };
}

function severalMatches(text: string, matches: Match[], label: string): GatefoldError {
  let line = 1;
  const lines = matches
    .slice(0, mostNamed)
    .map(({ from }, index) => (line += countFeeds(text, matches[index - 1]?.from ?? 0, from)));
  return new GatefoldError(
    'SEVERAL_MATCHES',
    `${label} matches in several places, at lines ${lines.join(', ')}${matches.length > mostNamed ? ' and more' : ''}. Add surrounding lines to single one out, or set replaceAll. Nothing was changed.`,
  );
}

/** Applies one edit. Every character outside the matches stays, and new lines end as the file's do. */
export function applyEdit(original: string, asked: Edit, label: string): string {
  if (asked.oldText === '') {
    throw new GatefoldError(
      'INVALID_ARGUMENT',
      `${label} is empty. Give the text to replace, or use append_file or write_file.`,
    );
  }
  const text = withFeeds(original);
  const feeds = lineEndOf(original) === '\r' ? withFeeds : (given: string) => given.replaceAll('\r\n', '\n');
  const edit = { ...asked, oldText: feeds(asked.oldText), newText: feeds(asked.newText) };
  let matches = exactMatches(text, edit);
  if (matches.length === 0) matches = looseMatches(text, edit);
  if (matches.length === 0) {
    throw new GatefoldError(
      'NO_MATCH',
      `Could not find exact match for ${label}. Read the file again, and copy the text from it. Nothing was changed.`,
      nearestLines(text, edit.oldText),
    );
  }
  if (matches.length > 1 && !edit.replaceAll) throw severalMatches(text, matches, label);
  if (
    original.length + matches.length * (edit.newText.length - edit.oldText.length) >
    limits.editableFileBytes
  ) {
    throw new GatefoldError('LIMIT', 'The edit would make the file larger than 64 MB.');
  }

  const inOriginal = originalPositions(original);
  const lastFeed = original.lastIndexOf('\n');
  let lineEnd = lineEndOf(original);
  let feed = -1;
  let result = '';
  let copied = 0;
  for (const { from, to, replacement } of matches) {
    const start = inOriginal(from);
    if (start > feed && start <= lastFeed) {
      feed = original.indexOf('\n', start);
      lineEnd = lineEndOf(original, feed);
    }
    result += original.slice(copied, start) + (lineEnd ? withLineEnd(replacement, lineEnd) : asked.newText);
    copied = inOriginal(to);
  }
  return result + original.slice(copied);
}
