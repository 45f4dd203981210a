import { t } from 'i18next';
import { useState } from 'react';
import { appState, useAction } from '../bridge/queries.ts';
import { Button } from '../design/button.tsx';
import { CodeBlock } from '../design/copy.tsx';
import { Confirm } from '../design/dialog.tsx';
import { Notice } from '../design/notice.tsx';
import { Page } from '../design/page.tsx';
import { Path } from '../design/text.tsx';

/** Stands in for every screen that would otherwise show the defaults as if they were the user's settings. */
export function UnreadableSettings({ error }: { error: string }) {
  const reset = useAction('settings:reset');
  const reveal = useAction('app:reveal');
  const path = appState().settingsFile;
  const [asking, setAsking] = useState(false);
  return (
    <Page title={t('unreadable.title')}>
      <Notice tone="danger" title={t('unreadable.locked')}>
        {t('unreadable.cure')}
      </Notice>
      <div className="stack">
        <Path path={path} />
        <CodeBlock label={t('common.details')} text={error} />
      </div>
      <div className="row">
        <Button onClick={() => reveal.mutate({ path })}>{t('common.showFile')}</Button>
        <Button tone="primary" onClick={() => setAsking(true)}>
          {t('unreadable.reset')}
        </Button>
      </div>
      {asking && (
        <Confirm
          title={t('unreadable.reset')}
          action={t('unreadable.confirm')}
          onConfirm={() => reset.mutate(undefined)}
          onClose={() => setAsking(false)}
        >
          <p>{t('unreadable.resetHint')}</p>
        </Confirm>
      )}
    </Page>
  );
}
