import { structuredPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffRows } from './diff-rows.ts';
import { lineSpans } from './line-spans.ts';
import { colourLine } from './syntax.ts';

const rowsOf = (lines, layout = 'unified') => diffRows([{ oldStart: 1, newStart: 1, lines }], layout);
const linesOf = (lines) => rowsOf(lines).map((row) => row.lines[0]);
const marked = (line) => lineSpans(line).flatMap(({ changed, text }) => (changed ? text : []));

test('both layouts show every changed line once, under its true number', () => {
  const file = fc.array(fc.constantFrom('a', 'b', 'c', ''), { maxLength: 40 });
  const textOf = (lines) => lines.map((line) => `${line}\n`).join('');
  fc.assert(
    fc.property(file, file, fc.constantFrom('unified', 'split'), (before, after, layout) => {
      const { hunks } = structuredPatch('', '', textOf(before), textOf(after), '', '', { context: 1 });
      const lines = diffRows(hunks, layout).flatMap((row) => row.lines?.filter(Boolean) ?? []);
      for (const { kind, text, oldNumber, newNumber } of lines) {
        if (kind !== 'added') expect(before[oldNumber - 1]).toBe(text);
        if (kind !== 'removed') expect(after[newNumber - 1]).toBe(text);
      }
      const changed = hunks.flatMap((hunk) => hunk.lines).filter((line) => line[0] !== ' ');
      expect(lines.filter(({ kind }) => kind !== 'same')).toHaveLength(changed.length);
    }),
    { seed: 1 },
  );
});

test('the split layout puts a line beside its replacement', () => {
  const rows = rowsOf(['-one', '+uno', '+dos', ' end'], 'split');
  expect(rows.map((row) => row.lines.map((line) => line?.text))).toEqual([
    ['one', 'uno'],
    [undefined, 'dos'],
    ['end', 'end'],
  ]);
});

test('lines left out are counted', () => {
  const hunks = [
    { oldStart: 4, newStart: 4, lines: [' a', '+b'] },
    { oldStart: 15, newStart: 16, lines: ['-c'] },
  ];
  expect(diffRows(hunks, 'unified').flatMap((row) => row.skipped ?? [])).toEqual([3, 10]);
});

test('a very long line goes on in further rows, with no character lost or cut in two', () => {
  const text = `x${'😀'.repeat(50_000)}`;
  const lines = linesOf([`+${text}`]);
  expect(lines.map((line) => line.text).join('')).toBe(text);
  expect(lines.every((line) => line.text.length <= 2001 && line.text.isWellFormed())).toBe(true);
  expect(lines.flatMap((line) => line.newNumber ?? [])).toEqual([1]);
});

test.each([
  ['Pay 100 to Ann today', 'Pay 900 to Ann today', '100', '900'],
  ['Встреча во вторник утром', 'Встреча во дворе утром', 'вторник', 'дворе'],
  ['我们明天开会', '我们今天开会', '明天', '今天'],
])('only the changed word of "%s" is marked', (before, after, gone, come) => {
  expect(linesOf([`-${before}`, `+${after}`]).map(marked)).toEqual([[gone], [come]]);
});

test('unrelated lines get no word marks', () => {
  expect(linesOf(['-alpha beta gamma', '+one two three']).flatMap(marked)).toEqual([]);
});

test('a comment keeps its colour over several lines, and hides no invisible character', () => {
  const [, inside, code] = linesOf(['+/* start', '+safe\u202E */', '+return 1;']);
  expect(
    lineSpans(inside, colourLine(inside, '/a/b.TS')).map(({ text, className }) => [text, className]),
  ).toEqual([
    ['safe', 'hljs-comment'],
    ['U+202E', 'invisible-character'],
    [' */', 'hljs-comment'],
  ]);
  expect(colourLine(code, '/a/b.TS')[0]).toEqual({ start: 0, end: 6, className: 'hljs-keyword' });
  expect(colourLine(code, '/a/b.unknown')).toBeUndefined();
});
