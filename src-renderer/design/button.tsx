import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

export interface ButtonProps extends ComponentProps<'button'> {
  tone?: 'primary' | 'plain' | 'quiet' | 'danger';
  icon?: LucideIcon;
  /** Unlike `disabled`, it keeps the keyboard's focus. */
  busy?: boolean;
}

export function Button({ tone = 'plain', icon: Icon, busy, children, onClick, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={`button ${tone}${children ? '' : ' icon-only'}`}
      title={children ? undefined : rest['aria-label']}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
