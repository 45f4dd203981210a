import { ChevronDown } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { Button, type ButtonProps } from './button.tsx';

interface MenuProps extends ButtonProps {
  note?: ReactNode;
  items: { label: string; disabled?: boolean; onSelect(): void }[];
}

export function Menu({ note, items, children, ...button }: MenuProps) {
  return (
    // A modal menu would add a style element, which the content security policy refuses.
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button {...button}>
          {children}
          <ChevronDown aria-hidden />
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Content className="menu" align="end" sideOffset={6} collisionPadding={12}>
        {note && <DropdownMenu.Label className="menu-note">{note}</DropdownMenu.Label>}
        {items.map(({ label, ...item }) => (
          <DropdownMenu.Item key={label} className="menu-item" {...item}>
            {label}
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
