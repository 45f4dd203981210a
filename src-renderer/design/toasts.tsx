import { t } from 'i18next';
import { X } from 'lucide-react';
import { describeFailure } from '../language/names.ts';
import { Button } from './button.tsx';
import { Notice } from './notice.tsx';
import { createStore } from './store.ts';

const toast = createStore<{ tone: 'good' | 'danger'; title: string; detail?: string } | null>(null);

export function showToast(title: string, detail?: string) {
  const shown = { tone: 'good', title, detail } as const;
  toast.set(shown);
  setTimeout(() => toast.get() === shown && toast.set(null), 5000);
}

/** Stays until it is dismissed or replaced. */
export function showFailure(error: unknown, title?: string) {
  const words = describeFailure(error);
  toast.set({ tone: 'danger', ...words, title: title ?? words.title });
}

export function Toasts() {
  const shown = toast.useValue();
  const dismiss = (
    <Button tone="quiet" icon={X} aria-label={t('common.dismiss')} onClick={() => toast.set(null)} />
  );
  return (
    <div className="toasts" aria-live="polite">
      {shown && (
        // A popover, so that it also shows above an open dialog.
        <div className="toast" popover="manual" ref={(element) => element?.showPopover()}>
          <Notice tone={shown.tone} title={shown.title} action={dismiss}>
            {shown.detail}
          </Notice>
        </div>
      )}
    </div>
  );
}
