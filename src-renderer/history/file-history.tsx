import { t } from 'i18next';
import { History } from 'lucide-react';
import { useState } from 'react';
import type { FileVersion } from '../../src-server/contract/history.ts';
import { useAnswer } from '../bridge/queries.ts';
import { Operation } from '../change/operation.tsx';
import { Button } from '../design/button.tsx';
import { Dialog } from '../design/dialog.tsx';
import { Badge } from '../design/notice.tsx';
import { Empty, Loaded } from '../design/page.tsx';
import { Path } from '../design/text.tsx';
import { formatSize, formatTime } from '../language/format.ts';
import { clientName } from '../language/names.ts';
import { UndoDialog } from './undo-dialog.tsx';

/** What the change beside a version did to this file. */
function VersionDiff({ path, changeId }: { path: string; changeId: string }) {
  return (
    <Loaded query={useAnswer('history:change', { id: changeId })}>
      {(change) => {
        const operation = change?.operations.findLast(
          (each) => each.path === path || each.destination === path,
        );
        return operation ? (
          <Operation operation={operation} />
        ) : (
          <p className="soft">{t('history.withFolder')}</p>
        );
      }}
    </Loaded>
  );
}

function Version({ path, version, onRestore }: { path: string; version: FileVersion; onRestore(): void }) {
  const [open, setOpen] = useState(false);
  return (
    <li className="stack version">
      <div className="row">
        <div className="grow">
          <strong>{formatTime(version.time, 'exact')}</strong>
          <p className="soft small">
            {t(`history.${version.side}`, { client: clientName(version.client) })} ·{' '}
            {formatSize(version.bytes)}
          </p>
        </div>
        <Button tone="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
          {t(open ? 'history.hideDiff' : 'history.showDiff')}
        </Button>
        {version.current ? (
          <Badge tone="good">{t('history.current')}</Badge>
        ) : (
          <Button onClick={onRestore}>{t('restore.title')}</Button>
        )}
      </div>
      {open && <VersionDiff path={path} changeId={version.changeId} />}
    </li>
  );
}

export function FileHistory({ path, onClose }: { path: string; onClose(): void }) {
  const versions = useAnswer('history:versions', { path });
  const [hash, setHash] = useState<string>();
  if (hash)
    return <UndoDialog request={{ kind: 'restore', path, hash }} onClose={() => setHash(undefined)} />;
  return (
    <Dialog wide title={t('history.title')} onClose={onClose}>
      <Path path={path} />
      <Loaded query={versions}>
        {(all) =>
          all.length === 0 ? (
            <Empty icon={History} title={t('history.empty')} hint={t('history.emptyHint')} />
          ) : (
            <ul className="panel divided">
              {all.map((version) => (
                <Version
                  key={version.changeId + version.side}
                  path={path}
                  version={version}
                  onRestore={() => setHash(version.hash)}
                />
              ))}
            </ul>
          )
        }
      </Loaded>
    </Dialog>
  );
}
