import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import type { Language } from '../../src-server/contract/settings.ts';
import en from './en.json';

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

const translations = import.meta.glob<object>(['./*.json', '!./en.json'], { import: 'default' });

void i18next.use(initReactI18next).init({
  lng: 'en',
  fallbackLng: 'en',
  resources: { en: { translation: en } },
  initAsync: false,
  // React writes every string as text, so escaping here would show as `&amp;`.
  interpolation: { escapeValue: false },
});

export async function speak(language: Language) {
  const load = translations[`./${language}.json`];
  if (load) i18next.addResourceBundle(language, 'translation', await load());
  document.documentElement.lang = language;
  if (i18next.language !== language) await i18next.changeLanguage(language);
}
