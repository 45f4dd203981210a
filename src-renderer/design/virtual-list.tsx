import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';

interface VirtualListProps<T> {
  label: string;
  items: T[];
  rowHeight: number;
  /** The row that has the focus when the list appears. */
  resumeAt?: number;
  /** Whether more rows follow those in `items`. */
  open?: boolean;
  onOpen(item: T, index: number): void;
  onView?(first: number, last: number): void;
  children(item: T): ReactNode;
}

/** A list of any length that is one stop for Tab: arrows move within it, and Enter opens a row. */
export function VirtualList<T>(props: VirtualListProps<T>) {
  const { label, items, rowHeight, resumeAt, open, onOpen, onView, children } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [wanted, setActive] = useState(resumeAt ?? 0);
  const active = Math.min(wanted, items.length - 1);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 6,
  });
  const rows = virtualizer.getVirtualItems();
  const { startIndex = 0, endIndex = 0 } = virtualizer.range ?? {};
  useEffect(() => onView?.(startIndex, endIndex), [onView, startIndex, endIndex]);
  useEffect(() => {
    if (resumeAt === undefined) return;
    scroller.current?.focus();
    virtualizer.scrollToIndex(resumeAt, { align: 'center' });
  }, [resumeAt, virtualizer]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const page = Math.max(endIndex - startIndex, 1);
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      Home: -Infinity,
      End: Infinity,
    };
    const step = steps[event.key];
    if (step !== undefined) {
      const next = Math.max(0, Math.min(active + step, items.length - 1));
      setActive(next);
      virtualizer.scrollToIndex(next);
    } else if (event.key === 'Enter' || event.key === ' ') onOpen(items[active]!, active);
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={scroller}
      className="virtual-list"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={rows.some((row) => row.index === active) ? `${id}-${active}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: virtualizer.getTotalSize() }}>
        {rows.map(({ index, start }) => (
          // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the list takes the keys
          <div
            key={index}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === active}
            aria-posinset={index + 1}
            aria-setsize={open ? -1 : items.length}
            style={{ height: rowHeight, transform: `translateY(${start}px)` }}
            onClick={() => {
              setActive(index);
              onOpen(items[index]!, index);
            }}
          >
            {children(items[index]!)}
          </div>
        ))}
      </div>
    </div>
  );
}
