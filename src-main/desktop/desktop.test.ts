import { expect, test } from 'vitest';
import { languages } from '../../src-server/contract/settings.ts';
import { autostartEntry } from './autostart-entry.ts';
import en from './locales/en.json';

test('an odd path stays one argument of the autostart entry', () => {
  const entry = autostartEntry({
    command: '/opt/My apps/100%/gatefold',
    args: ['--home=/a"$b\\\n'],
    env: {},
  });
  expect(entry.split('\n')).toContain(
    String.raw`Exec="/opt/My apps/100%%/gatefold" "--home=/a\\"\\$b\\\\\n"`,
  );
});

const entriesOf = (words) =>
  Object.entries(words).flatMap(([group, texts]) =>
    Object.entries(texts).map(([key, text]) => [`${group}.${key}`, text.match(/{{\w+}}/g)?.sort()]),
  );

test.each(languages)('%s has every text, plural form and placeholder', async (language) => {
  const forms = new Intl.PluralRules(language).resolvedOptions().pluralCategories;
  const wanted = entriesOf(en).flatMap(([key, holes]) =>
    key.includes('_') ? forms.map((form) => [key.replace(/_\w+/, `_${form}`), holes]) : [[key, holes]],
  );
  const words = (await import(`./locales/${language}.json`)).default;
  expect(Object.fromEntries(entriesOf(words))).toEqual(Object.fromEntries(wanted));
});
