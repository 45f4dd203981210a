import './server.css';
import { t } from 'i18next';
import { RefreshCw, Server as ServerIcon } from 'lucide-react';
import { useAction, useAnswer } from '../bridge/queries.ts';
import { Button } from '../design/button.tsx';
import { CodeBlock } from '../design/copy.tsx';
import { Loaded, Page, Section } from '../design/page.tsx';
import { Http } from './http.tsx';

export function Server() {
  const restart = useAction('server:restart');
  return (
    <Page title={t('screen.server')} lead={t('server.lead')}>
      <Loaded query={useAnswer('server:state', undefined)}>
        {({ state, pid, restarts, stderr, http }) => (
          <>
            <div className="panel padded row">
              <span className={`tile tone-${state === 'running' ? 'good' : 'warning'}`}>
                <ServerIcon aria-hidden />
              </span>
              <output className="grow">
                <strong>{t(`server.${state}`)}</strong>
                <span className="soft small server-facts">
                  {[
                    pid !== null && t('server.process', { pid }),
                    restarts > 0 && t('server.restarts', { count: restarts }),
                  ]
                    .filter(Boolean)
                    .join(' · ')}
                </span>
              </output>
              <Button icon={RefreshCw} busy={restart.isPending} onClick={() => restart.mutate(undefined)}>
                {t('server.restart')}
              </Button>
            </div>
            <Http state={http} />
            <Section title={t('server.messages')}>
              {stderr ? (
                <CodeBlock label={t('server.messages')} text={stderr.trimEnd()} />
              ) : (
                <p className="soft">{t('server.silent')}</p>
              )}
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}
