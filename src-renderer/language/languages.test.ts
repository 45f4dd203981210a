import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { languages } from '../../src-server/contract/settings.ts';

const flatten = (words, prefix = '') =>
  Object.entries(words).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
const wordsOf = (language) =>
  flatten(JSON.parse(readFileSync(new URL(`${language}.json`, import.meta.url), 'utf8')));
const placeholdersIn = (text) => (text.match(/{{.*?}}/g) ?? []).sort();

test.each(languages)(
  '%s has the keys and placeholders of English, in each of its own plural forms',
  (language) => {
    const { pluralCategories } = new Intl.PluralRules(language).resolvedOptions();
    const expected = wordsOf('en').flatMap(([key, text]) => {
      if (key.endsWith('_one')) return [];
      const keys = key.endsWith('_other')
        ? pluralCategories.map((form) => key.replace(/other$/, form))
        : [key];
      return keys.map((each) => [each, placeholdersIn(text)]);
    });
    const found = wordsOf(language).map(([key, text]) => [key, placeholdersIn(text)]);
    expect(Object.fromEntries(found)).toEqual(Object.fromEntries(expected));
  },
);
