import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

export interface ButtonProps extends ComponentProps<'button'> {
  tone?: 'primary' | 'plain' | 'quiet' | 'danger';
  icon?: LucideIcon;
  /** Unlike `disabled`, it keeps the keyboard's focus. */
  busy?: boolean;
  /** Ignores the second half of a double click, for a button that can appear where another was just pressed. */
  single?: boolean;
}

export function Button({
  tone = 'plain',
  icon: Icon,
  busy,
  single,
  children,
  onClick,
  ...rest
}: ButtonProps) {
  return (
    <button
      type="button"
      className={`button ${tone}${children ? '' : ' icon-only'}`}
      title={children ? undefined : rest['aria-label']}
      aria-disabled={busy || undefined}
      onClick={(event) => (busy || (single && event.detail > 1) ? event.preventDefault() : onClick?.(event))}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
