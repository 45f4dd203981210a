import { expect, test } from 'vitest';
import { applyEdit } from './edit.ts';

const edit = (text, oldText, newText, replaceAll = false) =>
  applyEdit(text, { oldText, newText, replaceAll }, 'oldText');

test.each([
  ['dollars stay as typed', 'cost: X', 'X', '$$100 $& $1', 'cost: $$100 $& $1'],
  ['CRLF matches LF, and stays', 'a\r\nb\r\n', 'a\nb', 'a\nx\nb', 'a\r\nx\r\nb\r\n'],
  ['LF matches CRLF, and stays', 'a\nb\n', 'a\r\nb', 'x\r\ny', 'x\ny\n'],
  ['CR alone stays', 'a\rb\r', 'a\nb', 'x\ny', 'x\ry\r'],
  ['mixed line ends stay', 'a\nb\r\nc\r\nd\n', 'c', 'c\nc2', 'a\nb\r\nc\r\nc2\r\nd\n'],
  ['a whole CRLF line goes', 'a\r\nb\r\nc', '\nb', '', 'a\r\nc'],
  [
    'tabs stay',
    'if a:\n\tb()\n\tc()\n',
    '    b()\n    c()',
    '    if x:\n        b()\n    c()',
    'if a:\n\tif x:\n\t\tb()\n\tc()\n',
  ],
  ['spaces stay', 'f:\n  a\n    b\n', '\ta\n\t\tb\n', '\ta\n\t\tb\n\t\t\tc\n', 'f:\n  a\n    b\n      c\n'],
  ['missing indentation is put back', '    a\n      b\n', 'a\n  b', 'a\n  c\nd', '    a\n      c\n    d\n'],
  ['trailing spaces of kept lines stay', 'a  \nb\n', 'a\nb', 'a\nc', 'a  \nc\n'],
  ['a last line with no line end gets none', 'a\nb', 'b\n', 'c\n', 'a\nc'],
])('%s', (_name, text, oldText, newText, expected) => {
  expect(edit(text, oldText, newText)).toBe(expected);
});

test('a doubtful edit is refused', () => {
  expect(() => edit('x\nx\n', 'x', 'y')).toThrow('lines 1, 2');
  expect(() => edit('aaa', 'aa', 'b')).toThrow('several places');
  expect(() => edit('\ta\n\t\ta\n', '  a', 'b')).toThrow('lines 1, 2');
  expect(() => edit('x', '', 'y')).toThrow('is empty');
  expect(edit('x\r\nx\r\n', 'x', 'y\nz', true)).toBe('y\r\nz\r\ny\r\nz\r\n');
});

test('with no match, the nearest text is shown', () => {
  expect(() => edit('one\nconst total = sum(prices);\nthree\n', 'const totl = sum(price);', 'x')).toThrow(
    expect.objectContaining({ code: 'NO_MATCH', detail: 'Nearest text:\n2: const total = sum(prices);' }),
  );
});
