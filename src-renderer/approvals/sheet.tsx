import { t } from 'i18next';
import { useEffect, useLayoutEffect, useRef } from 'react';
import type { Approval } from '../../src-main/ipc/views.ts';
import { Button } from '../design/button.tsx';
import { navigate } from '../shell/navigation.ts';
import { Card } from './card.tsx';

/** Lays the oldest waiting card over the open screen. The sidebar, and so Pause, stays within reach. */
export function Sheet({
  approval,
  waiting,
  onLater,
}: {
  approval: Approval;
  waiting: number;
  onLater(): void;
}) {
  const sheet = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const before = document.activeElement;
    const element = sheet.current!;
    return () => {
      // The screen is still inert at this point, and takes the focus only once the render is over.
      if (element.contains(document.activeElement) && before instanceof HTMLElement)
        queueMicrotask(() => before.focus());
    };
  }, []);
  // The card itself takes the focus, never a button, so Enter and Space do nothing.
  useLayoutEffect(() => sheet.current?.querySelector('article')?.focus(), [approval.id]);
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.key !== 'Escape' || event.defaultPrevented) return;
      // Or the same press would go on to close the dialog that comes back.
      event.preventDefault();
      onLater();
    };
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, [onLater]);

  const corner = (
    <div className="row">
      {waiting > 1 && (
        <Button onClick={() => navigate('approvals')}>{t('card.seeAll', { count: waiting })}</Button>
      )}
      <Button tone="quiet" aria-keyshortcuts="Escape" onClick={onLater}>
        {t('card.later')}
      </Button>
    </div>
  );
  return (
    <div ref={sheet} className="sheet">
      <h1 className="screen-reader-only">{t('approvals.waiting', { count: waiting })}</h1>
      <Card key={approval.id} approval={approval} corner={corner} />
    </div>
  );
}
