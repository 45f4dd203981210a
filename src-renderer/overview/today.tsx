import { t } from 'i18next';
import { useState } from 'react';
import type { Overview } from '../../src-main/ipc/views.ts';
import { Button } from '../design/button.tsx';
import { Path } from '../design/text.tsx';
import { formatNumber } from '../language/format.ts';
import { clientName } from '../language/names.ts';

const few = 5;

function Files(props: { title: string; paths: string[]; count: number; onOpen?(path: string): void }) {
  const { title, paths, count, onOpen } = props;
  const [all, setAll] = useState(false);
  const shown = all ? paths : paths.slice(0, few);
  const more = t('common.andMore', { number: formatNumber(count - shown.length) });
  return (
    <div className="today-files">
      <p className="soft">
        {title} · {formatNumber(count)}
      </p>
      {shown.map((path) =>
        onOpen ? (
          <button key={path} type="button" aria-haspopup="dialog" onClick={() => onOpen(path)}>
            <Path path={path} oneLine />
          </button>
        ) : (
          <Path key={path} path={path} oneLine />
        ),
      )}
      {all && count > shown.length && <p className="soft">{more}</p>}
      {paths.length > few && (
        <Button tone="quiet" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? t('overview.fewer') : more}
        </Button>
      )}
    </div>
  );
}

export function Today({ clients, onOpen }: { clients: Overview['today']; onOpen(path: string): void }) {
  if (clients.length === 0) return <p className="panel padded soft">{t('overview.quiet')}</p>;
  return (
    <ul className="panel divided">
      {clients.map(({ client, read, readCount, changed, changedCount }) => (
        <li key={client} className="today">
          <h3>{clientName(client)}</h3>
          <Files title={t('overview.read')} paths={read} count={readCount} />
          <Files title={t('overview.changed')} paths={changed} count={changedCount} onOpen={onOpen} />
        </li>
      ))}
    </ul>
  );
}
