// Cuts a line wherever its colour, its word mark or its visibility changes.
import { diffArrays } from 'diff';
import { findInvisible } from '../language/invisible.ts';
import type { Line } from './diff-rows.ts';

interface Range {
  start: number;
  end: number;
}

export interface Colour extends Range {
  className: string;
}

export interface Span {
  text: string;
  className: string | undefined;
  changed: boolean;
}

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });
const wordsOf = (text: string) => Array.from(segmenter.segment(text), ({ segment }) => segment);

function changedWords({ kind, text, partner }: Line): Range[] {
  if (!partner) return [];
  const [before, after] = kind === 'added' ? [partner.text, text] : [text, partner.text];
  const parts = diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: 120 }) ?? [];
  const ranges: Range[] = [];
  let start = 0;
  let shared = 0;
  for (const part of parts) {
    if (kind === 'added' ? part.removed : part.added) continue;
    const words = part.value.join('');
    const end = start + words.length;
    const last = ranges.at(-1);
    if (!part.added && !part.removed) shared += words.replaceAll(' ', '').length;
    else if (last && text.slice(last.end, start) === ' ') last.end = end;
    else ranges.push({ start, end });
    start = end;
  }
  // Between unrelated lines, marks would only be noise.
  return shared * 4 < Math.min(before.trim().length, after.trim().length) ? [] : ranges;
}

export function lineSpans(line: Line, colours: Colour[] = []): Span[] {
  const changed = changedWords(line);
  const invisible = findInvisible(line.text, '\t');
  const edges = [...changed, ...invisible, ...colours].flatMap(({ start, end }) => [start, end]);
  const cuts = [...new Set([0, ...edges, line.text.length])].sort((a, b) => a - b);
  return cuts.slice(0, -1).map((start, index) => {
    const covers = (range: Range) => range.start <= start && start < range.end;
    const hidden = invisible.find(covers);
    return {
      text: hidden?.label ?? line.text.slice(start, cuts[index + 1]),
      className: hidden ? 'invisible-character' : colours.find(covers)?.className,
      changed: changed.some(covers),
    };
  });
}
