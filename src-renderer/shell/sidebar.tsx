import { t } from 'i18next';
import {
  Cable,
  ChartColumn,
  FlaskConical,
  Folder,
  Inbox,
  Pause,
  Play,
  ScrollText,
  Server,
  Settings,
  Shield,
  Sparkles,
  Timer,
} from 'lucide-react';
import { appState, useAction, useAnswer } from '../bridge/queries.ts';
import { formatNumber } from '../language/format.ts';
import { type Place, place } from './navigation.ts';
import { Tasks } from './tasks.tsx';

const groups = [
  [
    ['welcome', Sparkles],
    ['overview', ChartColumn],
    ['approvals', Inbox],
    ['activity', ScrollText],
  ],
  [
    ['folders', Folder],
    ['clients', Cable],
    ['rules', Shield],
  ],
  [
    ['server', Server],
    ['try-it', FlaskConical],
    ['settings', Settings],
  ],
] as const;

export function Sidebar({ waiting, onGo }: { waiting: number; onGo(place: Place): void }) {
  const { settings, settingsError } = appState();
  const current = place.useValue();
  const update = useAction('settings:update');
  const grants = useAnswer('grants:list', undefined).data?.length ?? 0;
  const broken =
    useAnswer('clients:list', undefined).data?.filter(({ state }) => state === 'broken').length ?? 0;
  const counts: Partial<Record<Place, number>> = { approvals: waiting, clients: broken };
  const welcoming = current === 'welcome' || (!settings.welcomed && !settingsError);

  return (
    <header className="sidebar">
      <p className="brand">
        <img src="./icon.svg" alt="" />
        Gatefold
      </p>
      <nav>
        {groups.map((group, index) => (
          <ul key={index}>
            {group.map(
              ([name, Icon]) =>
                (name !== 'welcome' || welcoming) && (
                  <li key={name}>
                    <button
                      type="button"
                      aria-current={name === current ? 'page' : undefined}
                      aria-describedby={counts[name] ? `count-${name}` : undefined}
                      onClick={() => onGo(name)}
                    >
                      <Icon aria-hidden />
                      <span className="grow">{t(`screen.${name}`)}</span>
                      {!!counts[name] && (
                        <span id={`count-${name}`} className="count" aria-hidden>
                          {formatNumber(counts[name])}
                        </span>
                      )}
                    </button>
                  </li>
                ),
            )}
          </ul>
        ))}
      </nav>
      <Tasks />
      {grants > 0 && (
        <button type="button" className="granted" onClick={() => onGo('approvals')}>
          <Timer aria-hidden />
          {t('grants.active', { count: grants })}
        </button>
      )}
      {!settingsError && (
        <button
          type="button"
          className={settings.paused ? 'pause paused' : 'pause'}
          // A hurried double click must not resume.
          onClick={({ detail }) => detail < 2 && update.mutate({ paused: !settings.paused })}
        >
          {settings.paused ? <Play aria-hidden /> : <Pause aria-hidden />}
          {t(settings.paused ? 'shell.resume' : 'shell.pause')}
        </button>
      )}
    </header>
  );
}
