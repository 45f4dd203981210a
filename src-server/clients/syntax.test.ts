import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonSyntax } from './json-syntax.ts';
import { tomlSyntax } from './toml-syntax.ts';

const entry = { command: 'C:\\Users\\Ана "x"\\$&.exe', args: ['serve'], env: { A: '1' } };
const comments = (text) => text.match(/note \d+/g) ?? [];

test('JSON keeps every comment and value, wherever comments, commas and line ends stand', () => {
  const gap = fc.constantFrom('', ' ', '\n  ', '\r\n\t', '/* note #, } */', ' // note #, {\n');
  const gaps = fc.array(gap, { minLength: 12, maxLength: 12 });
  const keys = fc.shuffledSubarray(['a', 'b', 'old']);
  const property = fc.property(gaps, keys, fc.boolean(), (spaces, names, trailing) => {
    const members = names.map((name) => `~"${name}":{"x":[1]}~`).join(',');
    let count = 0;
    const text = `~{~"servers"~:~{${members}${trailing && members ? ',' : ''}~}~}`.replaceAll('~', () =>
      spaces[count].replace('#', String(count++)),
    );
    const edited = jsonSyntax.add(jsonSyntax.remove(text, ['servers', 'old']), 'servers', 'new', entry);
    const kept = Object.fromEntries(names.filter((name) => name !== 'old').map((name) => [name, { x: [1] }]));
    expect(jsonSyntax.parse(edited)).toEqual({ servers: { ...kept, new: entry } });
    expect(comments(edited)).toEqual(comments(text));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each([
  ['tables', '# note 1\n[s.a]\nx = 1\n[s.old]\nx = 2\n# note 2\n[s."old".env]\ny = """\n[s.b]\n"""'],
  ['one table', '[s] # note 1\na = { x = 1 }\n# note 2\nold = { x = 2 }\n'],
  ['dotted keys', '# note 1\ns.old.x = 2\ns.a.x = 1 # note 2\n'],
  ['an inline table', 's = { a = { x = 1 }, old = { x = 2 } } # note 1\n'],
])('TOML with servers as %s', (_, text) => {
  const edited = tomlSyntax.add(tomlSyntax.remove(text, ['s', 'old']), 's', 'new', entry);
  expect(tomlSyntax.parse(edited)).toEqual({ s: { a: { x: 1 }, new: entry } });
  expect(comments(edited)).toEqual(comments(text));
});
