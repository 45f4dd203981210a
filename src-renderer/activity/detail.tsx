import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { History, RotateCcw, Undo2 } from 'lucide-react';
import type { LogRecord } from '../../src-server/contract/log.ts';
import { answerTo, useAnswer } from '../bridge/queries.ts';
import { Operations } from '../change/operations.tsx';
import { Button } from '../design/button.tsx';
import { Dialog } from '../design/dialog.tsx';
import { Notice } from '../design/notice.tsx';
import { Loaded } from '../design/page.tsx';
import { Path, Revealed } from '../design/text.tsx';
import { formatNumber, formatSize, formatTime } from '../language/format.ts';
import { clientName, toolName } from '../language/names.ts';
import type { Opened } from './opened.ts';
import { OutcomeBadge } from './outcome.tsx';

const pathsShown = 500;

function Facts({ record }: { record: LogRecord }) {
  const { outcome, decision, code, message } = record;
  const decided = decision ?? (outcome === 'denied' ? 'rule' : undefined);
  return (
    <>
      <p className="row wrap soft small">
        <OutcomeBadge outcome={outcome} />
        {[
          clientName(record.client),
          formatTime(record.time, 'exact'),
          decided && t(`decision.${decided}`),
          !!record.bytes && formatSize(record.bytes),
        ]
          .filter(Boolean)
          .join(' · ')}
      </p>
      {(message || (code && decision !== 'denied')) && (
        <Notice tone={outcome === 'failed' ? 'danger' : 'neutral'} title={code && t(`error.${code}`)}>
          {message && <Revealed text={message} layout={'\n\t'} />}
        </Notice>
      )}
      {(outcome === 'waiting' || outcome === 'rolled-back') && (
        <Notice>{t(`activity.explain.${outcome}`)}</Notice>
      )}
    </>
  );
}

function Paths({ paths }: { paths: string[] }) {
  if (paths.length === 0) return null;
  return (
    <div className="panel padded detail-paths" role="group" aria-label={t('activity.paths')} tabIndex={0}>
      {paths.slice(0, pathsShown).map((path, index) => (
        <Path key={index} path={path} />
      ))}
      {paths.length > pathsShown && (
        <p className="soft">{t('common.andMore', { number: formatNumber(paths.length - pathsShown) })}</p>
      )}
    </div>
  );
}

export function Detail({ id, onOpen }: { id: number; onOpen(opened?: Opened): void }) {
  const query = useAnswer('activity:record', { id });
  const record = query.data;
  const changeId = record?.outcome === 'applied' ? record.changeId : undefined;
  const kept = useQuery({ ...answerTo('history:change', { id: changeId ?? '' }), enabled: !!changeId });
  const change = kept.data;
  const [only, second] = change?.operations ?? [];
  const file = only?.entry === 'file' && !second ? (only.destination ?? only.path) : undefined;

  const footer = record && change && (
    <>
      {file && (
        <Button tone="quiet" icon={History} onClick={() => onOpen({ kind: 'history', path: file })}>
          {t('history.title')}
        </Button>
      )}
      <Button
        tone="quiet"
        icon={RotateCcw}
        onClick={() => onOpen({ kind: 'rollback', client: change.client, moment: change.time })}
      >
        {t('rollback.fromHere')}
      </Button>
      <span className="grow" />
      {change.undoUntil && !change.undoneBy && (
        <Button tone="primary" icon={Undo2} onClick={() => onOpen({ kind: 'undo', changeId: change.id })}>
          {t('undo.title')}
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      wide={!!changeId}
      title={record ? toolName(record.tool) : t('common.details')}
      footer={footer}
      onClose={() => onOpen()}
    >
      <Loaded query={query}>
        {(found) => (found ? <Facts record={found} /> : <p>{t('activity.gone')}</p>)}
      </Loaded>
      {record && (!changeId || change === null) && <Paths paths={record.paths} />}
      {changeId && (
        <Loaded query={kept}>
          {(found) =>
            found ? (
              <>
                <Operations operations={found.operations} />
                {found.undoneBy ? (
                  <Notice tone="good">{t('activity.undone')}</Notice>
                ) : (
                  <p className="soft small">
                    {found.undoUntil
                      ? t('card.undoUntil', { day: formatTime(found.undoUntil, 'day') })
                      : t('reason.cannot-undo')}
                  </p>
                )}
              </>
            ) : (
              <Notice>{t('activity.notKept')}</Notice>
            )
          }
        </Loaded>
      )}
    </Dialog>
  );
}
