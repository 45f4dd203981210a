import './shell.css';
import { t } from 'i18next';
import { Inbox, Pause } from 'lucide-react';
import { memo, useEffect, useEffectEvent, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { AppEvent } from '../../src-main/ipc/channels.ts';
import type { AppState } from '../../src-main/ipc/views.ts';
import { Sheet } from '../approvals/sheet.tsx';
import { useApprovals } from '../approvals/use-approvals.ts';
import { Button } from '../design/button.tsx';
import { Interrupted } from '../design/dialog.tsx';
import { Notice } from '../design/notice.tsx';
import { Toasts } from '../design/toasts.tsx';
import { DropTarget, useAddFolder } from '../folders/add-folder.tsx';
import { CrashBoundary } from '../design/crash-boundary.tsx';
import { navigate, type Place, place } from './navigation.ts';
import { screens } from './screens.ts';
import { Sidebar } from './sidebar.tsx';
import { UnreadableSettings } from './unreadable-settings.tsx';

/** Drawn again for a new state or language, but not for a card: redrawing the chart would hold the card up. */
const OpenScreen = memo(function OpenScreen({ current, state }: { current: Place; state: AppState }) {
  useTranslation();
  const Screen = screens[current];
  const needsSettings = !['activity', 'approvals', 'server'].includes(current);
  return state.settingsError && needsSettings ? (
    <UnreadableSettings error={state.settingsError} />
  ) : (
    <Screen />
  );
});

export function Shell({ state }: { state: AppState }) {
  const current = place.useValue();
  const approvals = useApprovals().data ?? [];
  const [putOff, setPutOff] = useState<string[]>([]);
  const later = () => setPutOff(approvals.map(({ id }) => id));
  const card = current === 'approvals' ? undefined : approvals.find(({ id }) => !putOff.includes(id));
  const { pick } = useAddFolder();

  const go = (next: Place) => {
    later();
    navigate(next);
  };
  const onEvent = useEffectEvent((event: AppEvent) => {
    if (event.kind === 'navigate') go(event.screen);
    if (event.kind !== 'add-folder') return;
    if (current !== 'welcome') go('folders');
    pick();
  });
  useEffect(() => window.gatefold.subscribe(onEvent), []);

  return (
    <div className="shell">
      <Sidebar waiting={approvals.length} onGo={go} />
      <main>
        <div className="stage" inert={!!card}>
          {state.settings.paused && (
            <Notice tone="warning" icon={Pause} role="status">
              {t('shell.paused')}
            </Notice>
          )}
          {approvals.length > 0 && !card && current !== 'approvals' && (
            <Notice
              tone="warning"
              icon={Inbox}
              role="status"
              action={<Button onClick={() => setPutOff([])}>{t('shell.review')}</Button>}
            >
              {t('approvals.waiting', { count: approvals.length })}
            </Notice>
          )}
          <div key={current} className="screen">
            <Interrupted value={!!card}>
              <CrashBoundary>
                <OpenScreen current={current} state={state} />
              </CrashBoundary>
            </Interrupted>
          </div>
        </div>
        {card && <Sheet approval={card} waiting={approvals.length} onLater={later} />}
        <DropTarget />
        <Toasts />
      </main>
    </div>
  );
}
