import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffTexts } from './diff.ts';

/** Applies hunks strictly by their numbers, checking every old line. */
function patched(before, hunks) {
  const old = before.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const result = [];
  let at = 0;
  for (const { oldStart, oldLines, newStart, lines } of hunks) {
    while (at < oldStart - 1) result.push(old[at++]);
    if (newStart !== result.length + 1) throw new Error('wrong newStart');
    for (const line of lines) {
      if (line[0] !== '+' && old[at++] !== line.slice(1)) throw new Error('wrong old line');
      if (line[0] !== '-') result.push(line.slice(1));
    }
    if (at !== oldStart - 1 + oldLines) throw new Error('wrong oldLines');
  }
  return result.concat(old.slice(at)).join('');
}

test('a diff turns the old text into the new', () => {
  const text = fc
    .array(fc.constantFrom('a\n', 'b\n', '\n', 'a', 'é\n', 'long line\n'), { maxLength: 60, size: 'max' })
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, text, text, text, (start, one, other, end) => {
      const [before, after] = [start + one + end, start + other + end];
      expect(patched(before, diffTexts(before, after))).toBe(after);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('many scattered changes in a long text show as just those', () => {
  const lines = Array.from({ length: 20_000 }, (_, index) => (index % 3 ? `line ${index}\n` : '}\n'));
  const [before, after] = [
    lines.join(''),
    lines.map((line, index) => (index % 10 === 5 ? `changed ${index}\n` : line)).join(''),
  ];
  const hunks = diffTexts(before, after);
  expect(patched(before, hunks)).toBe(after);
  expect(hunks.flatMap((hunk) => hunk.lines).filter((line) => line[0] !== ' ')).toHaveLength(4000);
});
