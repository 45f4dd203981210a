import './activity.css';
import { t } from 'i18next';
import { RotateCcw, ScrollText, SearchX, ShieldCheck } from 'lucide-react';
import { useMemo, useState } from 'react';
import { useAction } from '../bridge/queries.ts';
import { Button } from '../design/button.tsx';
import { Menu } from '../design/menu.tsx';
import { Empty, Page } from '../design/page.tsx';
import { showToast } from '../design/toasts.tsx';
import { FileHistory } from '../history/file-history.tsx';
import { Rollback } from '../history/rollback.tsx';
import { UndoDialog } from '../history/undo-dialog.tsx';
import { spellOut } from '../language/invisible.ts';
import { Detail } from './detail.tsx';
import { noChoices, toFilter } from './filter.ts';
import { Filters } from './filters.tsx';
import { LogList } from './log-list.tsx';
import type { Opened } from './opened.ts';
import { Verify } from './verify.tsx';

export function Activity() {
  const [choices, setChoices] = useState(noChoices);
  const filter = useMemo(() => toFilter(choices), [choices]);
  const [opened, open] = useState<Opened>();
  const close = () => open(undefined);
  const exporting = useAction('activity:export');
  const exportAs = (format: 'csv' | 'jsonl') => ({
    label: t(`activity.${format}`),
    onSelect: () =>
      exporting.mutate(
        { filter, format },
        {
          onSuccess: (saved) =>
            saved && showToast(t('activity.exported', { count: saved.records }), spellOut(saved.path)),
        },
      ),
  });

  const actions = (
    <>
      <Button
        icon={ShieldCheck}
        aria-label={t('verify.title')}
        title={t('verify.title')}
        onClick={() => open({ kind: 'verify' })}
      >
        <span className="when-wide">{t('verify.title')}</span>
      </Button>
      <Menu note={t('activity.exportHint')} items={[exportAs('csv'), exportAs('jsonl')]}>
        {t('activity.export')}
      </Menu>
      <Button icon={RotateCcw} onClick={() => open({ kind: 'rollback', client: filter.client })}>
        {t('rollback.title')}
      </Button>
    </>
  );
  const empty = Object.values(filter).some(Boolean) ? (
    <Empty icon={SearchX} title={t('activity.noMatch')}>
      <Button onClick={() => setChoices(noChoices)}>{t('activity.clear')}</Button>
    </Empty>
  ) : (
    <Empty icon={ScrollText} title={t('activity.empty')} hint={t('activity.emptyHint')} />
  );

  return (
    <Page title={t('screen.activity')} actions={actions} fill>
      <Filters choices={choices} onChange={setChoices} />
      <LogList filter={filter} empty={empty} onOpen={(id) => open({ kind: 'record', id })} />
      {opened?.kind === 'record' && <Detail id={opened.id} onOpen={open} />}
      {opened?.kind === 'undo' && (
        <UndoDialog request={{ kind: 'change', changeId: opened.changeId }} onClose={close} />
      )}
      {opened?.kind === 'rollback' && (
        <Rollback client={opened.client} moment={opened.moment} onClose={close} />
      )}
      {opened?.kind === 'history' && <FileHistory path={opened.path} onClose={close} />}
      {opened?.kind === 'verify' && <Verify onClose={close} />}
    </Page>
  );
}
