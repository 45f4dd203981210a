import './overview.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { ChartColumn } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { Grants } from '../approvals/grants.tsx';
import { answerTo, appState, useAnswer } from '../bridge/queries.ts';
import { isRegistered } from '../clients/client-notes.tsx';
import { Button } from '../design/button.tsx';
import { Segments } from '../design/choices.tsx';
import { Notice } from '../design/notice.tsx';
import { Empty, Loaded, Loading, Page, Section } from '../design/page.tsx';
import { FileHistory } from '../history/file-history.tsx';
import { formatList, formatNumber } from '../language/format.ts';
import { navigate } from '../shell/navigation.ts';
import { Today } from './today.tsx';

const Chart = lazy(() => import('./chart.tsx'));

/** The one thing, if any, that keeps Gatefold from being of use. */
function NextStep() {
  const clients = useAnswer('clients:list', undefined).data;
  const broken = clients?.filter(({ state }) => state === 'broken').map(({ name }) => name) ?? [];
  const step = (words: string, screen: 'folders' | 'clients', tone?: 'danger') => (
    <Notice
      tone={tone}
      action={
        <Button onClick={() => navigate(screen)}>{t(tone ? 'overview.look' : 'overview.setUp')}</Button>
      }
    >
      {words}
    </Notice>
  );
  if (broken.length > 0) return step(t('overview.broken', { list: formatList(broken) }), 'clients', 'danger');
  if (appState().settings.folders.length === 0) return step(t('overview.noFolders'), 'folders');
  if (clients && !clients.some(isRegistered)) return step(t('overview.noClients'), 'clients');
  return null;
}

export function Overview() {
  const [days, setDays] = useState<1 | 7 | 30>(7);
  const [file, setFile] = useState<string>();
  const query = useQuery({ ...answerTo('activity:overview', { days }), placeholderData: keepPreviousData });
  const periods = (
    <Segments<typeof days>
      label={t('activity.time')}
      value={days}
      options={[
        [1, t('overview.day')],
        [7, t('overview.week')],
        [30, t('overview.month')],
      ]}
      onChange={setDays}
    />
  );
  return (
    <Page title={t('screen.overview')} actions={periods}>
      <NextStep />
      <Loaded query={query}>
        {({ buckets, today }) => (
          <>
            <div className="panel">
              <dl className="totals">
                {(['reads', 'changes', 'denials'] as const).map((series) => (
                  <div key={series} className={series}>
                    <dt>{t(`overview.${series}`)}</dt>
                    <dd>{formatNumber(buckets.reduce((sum, bucket) => sum + bucket[series], 0))}</dd>
                  </div>
                ))}
              </dl>
              <div className="chart">
                {buckets.some(({ reads, changes, denials }) => reads + changes + denials > 0) ? (
                  <Suspense fallback={<Loading />}>
                    <Chart buckets={buckets} hourly={days === 1} />
                  </Suspense>
                ) : (
                  <Empty icon={ChartColumn} title={t('overview.empty')} hint={t('activity.emptyHint')} />
                )}
              </div>
            </div>
            <Grants />
            <Section title={t('overview.today')}>
              <Today clients={today} onOpen={setFile} />
            </Section>
          </>
        )}
      </Loaded>
      {file && <FileHistory path={file} onClose={() => setFile(undefined)} />}
    </Page>
  );
}
