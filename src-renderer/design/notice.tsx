import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeFailure } from '../language/names.ts';

export type Tone = 'neutral' | 'good' | 'warning' | 'danger';

const icons = { neutral: Info, good: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

interface NoticeProps {
  tone?: Tone;
  icon?: LucideIcon;
  title?: ReactNode;
  action?: ReactNode;
  role?: 'alert' | 'status';
  children?: ReactNode;
}

export function Notice({
  tone = 'neutral',
  icon: Icon = icons[tone],
  title,
  action,
  role,
  children,
}: NoticeProps) {
  return (
    <div className={`notice tone-${tone}`} role={role}>
      <Icon aria-hidden />
      <div className="notice-words">
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
      </div>
      {action}
    </div>
  );
}

export function Problem({ error, action }: { error: unknown; action?: ReactNode }) {
  if (!error) return null;
  const { title, detail } = describeFailure(error);
  return (
    <Notice tone="danger" role="alert" title={title} action={action}>
      {detail}
    </Notice>
  );
}

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }) {
  return <span className={`badge tone-${tone}`}>{children}</span>;
}
