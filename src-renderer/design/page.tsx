import { t } from 'i18next';
import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { Button } from './button.tsx';
import { Problem } from './notice.tsx';

interface HeadedProps {
  title: string;
  lead?: string;
  actions?: ReactNode;
  children: ReactNode;
}

/** With `fill`, the page keeps the window's height and its content does the scrolling. */
export function Page({ title, lead, actions, fill, children }: HeadedProps & { fill?: boolean }) {
  return (
    <div className={fill ? 'page fill' : 'page'}>
      <header className="heading">
        <h1 tabIndex={-1}>{title}</h1>
        {actions && <div className="row">{actions}</div>}
        {lead && <p>{lead}</p>}
      </header>
      {children}
    </div>
  );
}

export function Section({ title, lead, actions, children }: HeadedProps) {
  const id = useId();
  return (
    <section className="stack" aria-labelledby={id}>
      <div className="heading">
        <h2 id={id}>{title}</h2>
        {actions && <div className="row">{actions}</div>}
        {lead && <p>{lead}</p>}
      </div>
      {children}
    </section>
  );
}

export function Empty(props: { icon: LucideIcon; title: string; hint?: string; children?: ReactNode }) {
  const { icon: Icon, title, hint, children } = props;
  return (
    <div className="empty">
      <span className="tile large">
        <Icon aria-hidden />
      </span>
      <strong>{title}</strong>
      {hint && <p>{hint}</p>}
      {children}
    </div>
  );
}

export function Loading() {
  return <output className="loading">{t('common.loading')}</output>;
}

/** Shows a query's answer, or else its loading or error state. */
export function Loaded<T>(props: {
  query: { data: T | undefined; error: unknown; refetch(): unknown };
  children: (answer: T) => ReactNode;
}) {
  const { data, error, refetch } = props.query;
  if (error)
    return <Problem error={error} action={<Button onClick={() => refetch()}>{t('common.retry')}</Button>} />;
  return data === undefined ? <Loading /> : props.children(data);
}
