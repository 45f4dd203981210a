import { useEffect, useLayoutEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { useAnswer } from '../bridge/queries.ts';
import { Loaded } from '../design/page.tsx';
import { speak } from '../language/speak.ts';
import { Shell } from './shell.tsx';

/** Renders the whole window again when the state or the language changes, so the rest may read both plainly. */
export function App() {
  useTranslation();
  const state = useAnswer('app:state', undefined);
  const language = state.data?.language;
  const theme = state.data?.settings.theme;
  useEffect(() => {
    if (language) void speak(language);
  }, [language]);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return <Loaded query={state}>{(known) => <Shell state={known} />}</Loaded>;
}
