import './design/tokens.css';
import './design/base.css';
import './design/controls.css';
import './design/surfaces.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { answerTo, queryClient } from './bridge/queries.ts';
import { speak } from './language/speak.ts';
import { App } from './shell/app.tsx';
import { CrashBoundary } from './design/crash-boundary.tsx';
import { navigate } from './shell/navigation.ts';

// Read before the first paint, so that the window never shows the wrong language or screen.
// A failure is left to App, which asks again and shows it.
const state = await queryClient.fetchQuery(answerTo('app:state', undefined)).catch(() => undefined);
await speak(state?.language ?? 'en');
if (state && !state.settings.welcomed && !state.settingsError) navigate('welcome');

createRoot(document.getElementById('root')!).render(
  <QueryClientProvider client={queryClient}>
    <CrashBoundary>
      <App />
    </CrashBoundary>
  </QueryClientProvider>,
);

// So that the first card has its colours at once.
requestIdleCallback(() => void import('./change/syntax.ts'));
