import { t } from 'i18next';
import { X } from 'lucide-react';
import { createContext, type ReactNode, use, useId, useLayoutEffect, useRef } from 'react';
import { Button } from './button.tsx';

/** True while an approval card covers the screen. Open dialogs step aside for it and keep their state. */
export const Interrupted = createContext(false);

interface DialogProps {
  title: string;
  wide?: boolean;
  footer?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

export function Dialog({ title, wide, footer, onClose, children }: DialogProps) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const interrupted = use(Interrupted);
  useLayoutEffect(() => {
    const element = dialog.current!;
    if (!interrupted) element.showModal();
    return () => element.close();
  }, [interrupted]);

  return (
    <dialog
      ref={dialog}
      className={wide ? 'dialog wide' : 'dialog'}
      aria-labelledby={id}
      onCancel={(event) => {
        event.stopPropagation();
        onClose();
      }}
    >
      <div className="dialog-head">
        <h2 id={id}>{title}</h2>
        <Button tone="quiet" icon={X} aria-label={t('common.close')} onClick={onClose} />
      </div>
      <div className="dialog-body">{children}</div>
      {footer && <div className="dialog-foot">{footer}</div>}
    </dialog>
  );
}

/** Asks before a step that is hard to take back. */
export function Confirm(props: {
  title: string;
  action: string;
  tone?: 'primary';
  onConfirm(): void;
  onClose(): void;
  children: ReactNode;
}) {
  const confirm = () => {
    props.onConfirm();
    props.onClose();
  };
  const footer = (
    <>
      <Button onClick={props.onClose}>{t('common.cancel')}</Button>
      <Button single tone={props.tone ?? 'danger'} onClick={confirm}>
        {props.action}
      </Button>
    </>
  );
  return (
    <Dialog title={props.title} footer={footer} onClose={props.onClose}>
      {props.children}
    </Dialog>
  );
}
