import { t } from 'i18next';
import { Copy } from 'lucide-react';
import { useAction } from '../bridge/queries.ts';
import { Button } from './button.tsx';
import { Revealed } from './text.tsx';
import { showToast } from './toasts.tsx';

export function CopyButton({ text, label }: { text: string; label: string }) {
  const copy = useAction('app:copy');
  const onClick = () => copy.mutate({ text }, { onSuccess: () => showToast(t('common.copied')) });
  return <Button tone="quiet" icon={Copy} aria-label={t('common.copy', { label })} onClick={onClick} />;
}

export function CodeBlock({ text, label }: { text: string; label: string }) {
  return (
    <div className="code-block">
      <pre role="group" aria-label={label} tabIndex={0}>
        <Revealed text={text} layout={'\r\n\t'} />
      </pre>
      <CopyButton text={text} label={label} />
    </div>
  );
}
