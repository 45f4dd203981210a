import { expect, test } from 'vitest';
import { spellOut } from './invisible.ts';

test.each([
  ['invoice\u202Efdp.exe', 'invoice[U+202E]fdp.exe'],
  ['pass\u200Bword', 'pass[U+200B]word'],
  ['a\u200Db', 'a[U+200D]b'],
  ['two\nlines', 'two[U+000A]lines'],
  ['tag\u{E0041}', 'tag[U+E0041]'],
  ['\u3164', '[U+3164]'],
  ['half\uD83D', 'half[U+D83D]'],
  ['❤\uFE0F\uFE0F\uFE01', '❤\uFE0F[U+FE0F][U+FE01]'],
])('%j is spelled out', (text, spelled) => {
  expect(spellOut(text)).toBe(spelled);
});

test.each(['👩🏽‍💻 ❤️‍🔥 1️⃣', 'שלום مرحبا', 'Cafe\u0301 9.41\u202FAM', '合同'])('%s is left as it is', (text) => {
  expect(spellOut(text)).toBe(text);
});

test('characters that lay text out are left where they are expected', () => {
  expect(spellOut('a\tb\rc', '\t')).toBe('a\tb[U+000D]c');
});
