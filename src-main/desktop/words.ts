// The words of the tray, the menus, notifications and native dialogs.
import { app } from 'electron';
import { createInstance } from 'i18next';
import { type Language, languages, type Settings } from '../../src-server/contract/settings.ts';
import en from './locales/en.json';
import es from './locales/es.json';
import ru from './locales/ru.json';
import zh from './locales/zh-CN.json';

const i18n = createInstance();
void i18n.init({
  lng: 'en',
  fallbackLng: 'en',
  initAsync: false,
  // None of this is HTML.
  interpolation: { escapeValue: false },
  resources: {
    en: { translation: en },
    es: { translation: es },
    ru: { translation: ru },
    'zh-CN': { translation: zh },
  },
});

export const t = (key: string, values?: Record<string, string | number>): string => i18n.t(key, values ?? {});

const stem = (tag: string) => tag.split(/[-_]/)[0]?.toLowerCase();

export function languageOf({ language }: Settings): Language {
  if (language !== 'system') return language;
  const spoken = app
    .getPreferredSystemLanguages()
    .flatMap((tag) => languages.filter((ours) => stem(ours) === stem(tag)));
  return spoken[0] ?? 'en';
}

export function speak(language: Language): void {
  void i18n.changeLanguage(language);
}
