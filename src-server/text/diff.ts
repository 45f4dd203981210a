// Line diffs that stay quick on large texts. Both texts have LF line ends.
import { diffArrays } from 'diff';
import { countFeeds } from './line-ends.ts';

export interface LineHunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  /** Each starts with ' ', '-' or '+', and keeps its line end if it has one. */
  lines: string[];
}

/** Old lines [from, to) give way to new lines [newFrom, newTo). */
type Span = [from: number, to: number, newFrom: number, newTo: number];

const context = 4;
/** The library's time grows with the square of the number of differences. */
const mostDifferences = 200;

function sharedLength(most: number, same: (from: number, to: number) => boolean): number {
  let length = 0;
  for (let step = 16_384; step > 0; step >>= 2) {
    while (length + step <= most && same(length, length + step)) length += step;
  }
  return length;
}

function splitLines(text: string): string[] {
  const lines = [];
  for (let from = 0, to = 0; from < text.length; from = to) {
    to = text.indexOf('\n', from) + 1 || text.length;
    lines.push(text.slice(from, to));
  }
  return lines;
}

/** The longest run, in order, of lines that stand exactly once on each side. */
function anchors(before: string[], after: string[], [from, to, newFrom, newTo]: Span): [number, number][] {
  const only = (lines: string[], start: number, end: number) => {
    const places = new Map<string, number>();
    lines.slice(start, end).forEach((line, index) => places.set(line, places.has(line) ? -1 : start + index));
    return places;
  };
  const inAfter = only(after, newFrom, newTo);
  type Link = { pair: [number, number]; previous: Link | undefined };
  const ends: Link[] = [];
  for (const [line, index] of only(before, from, to)) {
    const other = inAfter.get(line) ?? -1;
    if (index < 0 || other < 0) continue;
    let low = 0;
    for (let high = ends.length; low < high;) {
      const middle = (low + high) >> 1;
      if ((ends[middle]?.pair[1] ?? 0) < other) low = middle + 1;
      else high = middle;
    }
    ends[low] = { pair: [index, other], previous: ends[low - 1] };
  }
  const run = [];
  for (let link = ends.at(-1); link; link = link.previous) run.push(link.pair);
  return run.toReversed();
}

function findSpans(before: string[], after: string[], whole: Span, spans: Span[], depth = 0): void {
  let [from, to, newFrom, newTo] = whole;
  if (from === to || newFrom === newTo) {
    if (from < to || newFrom < newTo) spans.push(whole);
    return;
  }
  const parts = diffArrays(before.slice(from, to), after.slice(newFrom, newTo), {
    maxEditLength: mostDifferences,
  });
  for (const { added, removed, count } of parts ?? []) {
    const span: Span = [from, added ? from : from + count, newFrom, removed ? newFrom : newFrom + count];
    if (added || removed) spans.push(span);
    [, from, , newFrom] = span;
  }
  if (parts) return;
  const fixed = depth < 3 ? anchors(before, after, whole) : [];
  if (fixed.length === 0) return void spans.push(whole);
  for (const [index, newIndex] of [...fixed, [to, newTo] as const]) {
    findSpans(before, after, [from, index, newFrom, newIndex], spans, depth + 1);
    [from, newFrom] = [index + 1, newIndex + 1];
  }
}

/** The parts of both texts between their common start and end, widened to whole lines and their context. */
function middles(before: string, after: string): { skippedLines: number; texts: [string, string] } {
  const shortest = Math.min(before.length, after.length);
  const head = sharedLength(shortest, (from, to) => before.slice(from, to) === after.slice(from, to));
  const tail = sharedLength(
    shortest - head,
    (from, to) => before.slice(-to, before.length - from) === after.slice(-to, after.length - from),
  );
  let start = head;
  let end = before.length - tail;
  // Where lines repeat, a difference may be placed a few lines from where the characters part.
  for (let line = 0; line <= context * 2; line++) {
    start = start > 1 ? before.lastIndexOf('\n', start - 2) + 1 : 0;
    end = before.indexOf('\n', end) + 1 || before.length;
  }
  const kept = before.length - end;
  return {
    skippedLines: countFeeds(before, 0, start),
    texts: [before.slice(start, end), after.slice(start, after.length - kept)],
  };
}

export function diffTexts(beforeText: string, afterText: string): LineHunk[] {
  if (beforeText === afterText) return [];
  const { skippedLines, texts } = middles(beforeText, afterText);
  const [before, after] = [splitLines(texts[0]), splitLines(texts[1])];
  const spans: Span[] = [];
  findSpans(before, after, [0, before.length, 0, after.length], spans);

  const hunks: LineHunk[] = [];
  let shownTo = -Infinity;
  const show = (mark: string, lines: string[], from: number, to: number) => {
    const hunk = hunks.at(-1);
    if (!hunk) return;
    const part = lines.slice(from, to);
    for (const line of part) hunk.lines.push(mark + line);
    if (mark !== '+') hunk.oldLines += part.length;
    if (mark !== '-') hunk.newLines += part.length;
  };
  for (const [from, to, newFrom, newTo] of spans) {
    if (from - shownTo > context * 2) {
      show(' ', before, shownTo, shownTo + context);
      shownTo = Math.max(0, from - context);
      const oldStart = skippedLines + shownTo + 1;
      hunks.push({ oldStart, oldLines: 0, newStart: oldStart + newFrom - from, newLines: 0, lines: [] });
    }
    show(' ', before, shownTo, from);
    show('-', before, from, to);
    show('+', after, newFrom, newTo);
    shownTo = to;
  }
  show(' ', before, shownTo, shownTo + context);
  return hunks;
}
