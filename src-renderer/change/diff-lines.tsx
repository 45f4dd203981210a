import { useVirtualizer } from '@tanstack/react-virtual';
import { t } from 'i18next';
import { memo, useEffect, useMemo, useRef, useState } from 'react';
import type { Hunk } from '../../src-server/contract/review.ts';
import { diffRows, type Line } from './diff-rows.ts';
import { lineSpans } from './line-spans.ts';

type Syntax = typeof import('./syntax.ts');

const signs = { same: '', added: '+', removed: '−' };
const tags = { same: 'span', added: 'ins', removed: 'del' } as const;

const Words = memo(function Words({ line, path, syntax }: { line: Line; path: string; syntax?: Syntax }) {
  const Tag = tags[line.kind];
  return (
    <Tag className="diff-text">
      {lineSpans(line, syntax?.colourLine(line, path)).map(({ text, className, changed }, index) => {
        const Span = changed ? 'mark' : 'span';
        return (
          <Span key={index} className={className}>
            {text}
          </Span>
        );
      })}
    </Tag>
  );
});

export function DiffLines({
  hunks,
  path,
  layout,
}: {
  hunks: Hunk[];
  path: string;
  layout: 'unified' | 'split';
}) {
  const rows = useMemo(() => diffRows(hunks, layout), [hunks, layout]);
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 21,
    overscan: 8,
    useFlushSync: false,
  });
  // The words come first, and their colours a moment later.
  const [syntax, setSyntax] = useState<Syntax>();
  useEffect(() => void import('./syntax.ts').then(setSyntax), []);

  // In prose each unchanged line is a paragraph, and a few of them would push the change out of sight.
  const firstChange = rows.findIndex(
    (row) => row.kind === 'lines' && row.lines.some((line) => line?.kind !== 'same'),
  );
  const visible = virtualizer.getVirtualItems();
  const changeTop = virtualizer.measurementsCache[firstChange]?.start ?? 0;
  useEffect(() => {
    const box = scroller.current!;
    if (changeTop > box.clientHeight * 0.6) box.scrollTop = changeTop - box.clientHeight / 3;
  }, [changeTop]);

  const last = hunks.at(-1)!;
  const digits = String(Math.max(last.oldStart, last.newStart) + last.lines.length).length;
  const number = (value?: number) => (
    <span className="diff-number" style={{ width: `${digits + 2}ch` }} aria-hidden>
      {value}
    </span>
  );

  return (
    <div ref={scroller} className="diff" role="group" aria-label={t('change.diff')} tabIndex={0}>
      <div style={{ height: virtualizer.getTotalSize() }}>
        {visible.map(({ index, start }) => {
          const row = rows[index]!;
          return (
            <div
              key={index}
              ref={virtualizer.measureElement}
              data-index={index}
              className="diff-row"
              style={{ top: start }}
            >
              {row.kind === 'gap' ? (
                <div className="diff-gap">{t('change.unchanged', { count: row.skipped })}</div>
              ) : (
                row.lines.map((line, column) => (
                  <div key={column} className={`diff-line ${line?.kind ?? 'absent'}`}>
                    {column === 0 && number(line?.oldNumber)}
                    {column === row.lines.length - 1 && number(line?.newNumber)}
                    <span className="diff-sign">{line && signs[line.kind]}</span>
                    {line && <Words line={line} path={path} syntax={syntax} />}
                  </div>
                ))
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}
