import { t } from 'i18next';
import { useState } from 'react';
import { useAction } from '../bridge/queries.ts';
import { Button } from '../design/button.tsx';
import { CodeBlock } from '../design/copy.tsx';
import { Confirm } from '../design/dialog.tsx';
import { Notice } from '../design/notice.tsx';
import { Page } from '../design/page.tsx';

/** Stands in for every screen that would otherwise show the defaults as if they were the user's settings. */
export function UnreadableSettings({ error }: { error: string }) {
  const reset = useAction('settings:reset');
  const [asking, setAsking] = useState(false);
  return (
    <Page title={t('unreadable.title')}>
      <Notice tone="danger" title={t('unreadable.locked')}>
        {t('unreadable.cure')}
      </Notice>
      <CodeBlock label={t('common.details')} text={error} />
      <div>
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
