import './approvals.css';
import { t } from 'i18next';
import { Check, Layers, Undo2 } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useId, useRef, useState } from 'react';
import type { Approval } from '../../src-main/ipc/views.ts';
import { appState, useAction } from '../bridge/queries.ts';
import { kindIcons } from '../change/operation.tsx';
import { Operations } from '../change/operations.tsx';
import { actionOf } from '../change/summary.ts';
import { Button } from '../design/button.tsx';
import { Menu } from '../design/menu.tsx';
import { Problem } from '../design/notice.tsx';
import { Path } from '../design/text.tsx';
import { formatTime } from '../language/format.ts';
import { connectionName } from '../language/names.ts';
import { Concerns } from './concerns.tsx';
import { ReasonField } from './reason-field.tsx';
import { useGuard } from './use-guard.ts';

export function wishOf({ operations, connection }: Approval) {
  const client = connectionName(connection);
  return operations.length === 1
    ? t(`card.wants.${actionOf(operations[0]!)}`, { client })
    : t('card.wantsMany', { client, count: operations.length });
}

const grantLengths = [
  [15, 'card.grant15'],
  [60, 'card.grant60'],
  [null, 'card.grantConnected'],
] as const;

function shortcut(key: 'Enter' | 'Backspace') {
  const mac = appState().platform === 'darwin';
  return {
    'aria-keyshortcuts': `${mac ? 'Meta' : 'Control'}+Shift+${key}`,
    title: `${mac ? '⌘' : 'Ctrl'}+Shift+${key}`,
  };
}

/** Give it the approval's id as its key: nothing typed or armed for one card may pass to the next. */
export function Card({ approval, corner }: { approval: Approval; corner?: ReactNode }) {
  const { id, operations, grantFolder, undoUntil } = approval;
  const titleId = useId();
  const card = useRef<HTMLElement>(null);
  const [reason, setReason] = useState('');
  const decide = useAction('approvals:decide', 'in-place');
  const grant = useAction('approvals:grant', 'in-place');
  const { ready, guarded } = useGuard(card, id);
  const approve = guarded(() => decide.mutate({ ids: [id], approve: true }));
  const deny = () => decide.mutate({ ids: [id], approve: false, reason: reason.trim() || undefined });

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey) || !event.shiftKey || event.altKey) return;
    if (event.key !== 'Enter' && event.key !== 'Backspace') return;
    event.preventDefault();
    if (event.key === 'Enter') approve();
    else if (!event.repeat) deny();
  });
  useEffect(() => {
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, []);

  const deletes = operations.some(({ kind }) => kind === 'delete');
  const Icon = operations.length === 1 ? kindIcons[operations[0]!.kind] : Layers;
  return (
    <article ref={card} className="card" aria-labelledby={titleId} tabIndex={-1}>
      <div className="row card-head">
        <span className={`tile tone-${deletes ? 'danger' : 'warning'}`}>
          <Icon aria-hidden />
        </span>
        <div className="grow">
          <h2 id={titleId}>{wishOf(approval)}</h2>
          <p className="soft small">{t('card.asked', { time: formatTime(approval.askedAt, 'clock') })}</p>
        </div>
        {corner}
      </div>
      <div className="card-body">
        <Concerns approval={approval} />
        <Operations operations={operations} />
        {undoUntil && deletes && (
          <p className="row soft small">
            <Undo2 aria-hidden />
            {t('card.undoUntil', { day: formatTime(undoUntil, 'day') })}
          </p>
        )}
        <Problem error={decide.error ?? grant.error} />
      </div>
      <div className="card-foot">
        <form
          className="row"
          onSubmit={(event) => {
            event.preventDefault();
            deny();
          }}
        >
          <ReasonField reason={reason} onChange={setReason} />
          <Button single type="submit" {...shortcut('Backspace')}>
            {t('card.deny')}
          </Button>
        </form>
        <div className="row">
          {grantFolder && (
            <Menu
              note={
                <>
                  {t('card.grantNote')} <Path path={grantFolder} />
                </>
              }
              items={grantLengths.map(([minutes, label]) => ({
                label: t(label),
                disabled: !ready,
                onSelect: guarded(() => grant.mutate({ id, minutes })),
              }))}
            >
              {t('card.grant')}
            </Menu>
          )}
          <Button tone="primary" icon={Check} busy={!ready} onClick={approve} {...shortcut('Enter')}>
            {t('card.approve')}
          </Button>
        </div>
      </div>
    </article>
  );
}
