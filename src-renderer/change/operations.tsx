import './change.css';
import './diff.css';
import { t } from 'i18next';
import { ArrowLeft, ArrowRight, ChevronDown, ChevronRight, ChevronUp, TriangleAlert } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { OperationView } from '../../src-server/contract/review.ts';
import { appState } from '../bridge/queries.ts';
import { Button } from '../design/button.tsx';
import { Badge } from '../design/notice.tsx';
import { Path } from '../design/text.tsx';
import { VirtualList } from '../design/virtual-list.tsx';
import { formatNumber } from '../language/format.ts';
import { splitPath } from '../language/paths.ts';
import { kindIcons, LineCounts, Operation } from './operation.tsx';
import { actionOf, countKinds, describeContents } from './summary.ts';

/** Where the name stays the same, the folder that it goes to says it all. */
function shortDestination(path: string, destination: string) {
  const [from, to] = [splitPath(path, appState()), splitPath(destination, appState())];
  return from.name === to.name ? destination.slice(0, -to.name.length) : destination;
}

function OperationRow({ operation }: { operation: OperationView }) {
  const { kind, path, destination, diff, warnings } = operation;
  const Icon = kindIcons[kind];
  const warned = warnings.map((warning) => t(`warning.${warning}`)).join(' ');
  return (
    <>
      <span className={`operation-kind ${kind}`}>
        <Icon aria-hidden />
        {t(`change.action.${actionOf(operation)}`)}
      </span>
      <span className="row grow">
        <Path path={path} oneLine />
        {destination && <ArrowRight role="img" aria-hidden={false} aria-label={t('change.to')} />}
        {destination && <Path path={shortDestination(path, destination)} oneLine />}
      </span>
      {kind === 'delete' && !diff && <span className="soft small">{describeContents(operation)}</span>}
      <LineCounts diff={diff} />
      {warned && <TriangleAlert className="warned" role="img" aria-hidden={false} aria-label={warned} />}
      <ChevronRight className="soft" aria-hidden />
    </>
  );
}

function Batch({ operations }: { operations: OperationView[] }) {
  const [onlyWarned, setOnlyWarned] = useState(false);
  const [place, setPlace] = useState<{ index: number; open: boolean }>();
  const warned = useMemo(() => operations.filter(({ warnings }) => warnings.length > 0), [operations]);
  const shown = onlyWarned ? warned : operations;
  const opened = place?.open && shown[place.index];

  if (opened) {
    const { index } = place;
    const step = (by: number) => ({
      busy: !shown[index + by],
      onClick: () => setPlace({ index: index + by, open: true }),
    });
    return (
      <>
        <div className="row">
          {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- the list that had the focus is gone */}
          <Button autoFocus tone="quiet" icon={ArrowLeft} onClick={() => setPlace({ index, open: false })}>
            {t('change.all')}
          </Button>
          <span className="grow" />
          <Badge>{t(`change.action.${actionOf(opened)}`)}</Badge>
          <span className="soft small">
            {t('common.position', { place: formatNumber(index + 1), total: formatNumber(shown.length) })}
          </span>
          <Button tone="quiet" icon={ChevronUp} aria-label={t('common.previous')} {...step(-1)} />
          <Button tone="quiet" icon={ChevronDown} aria-label={t('common.next')} {...step(1)} />
        </div>
        {opened.warnings.map((warning) => (
          <p key={warning} className="warned small">
            {t(`warning.${warning}`)}
          </p>
        ))}
        <Operation key={index} operation={opened} />
      </>
    );
  }

  return (
    <div className="operation scrolls">
      <div className="operation-head">
        <span className="row wrap grow">
          {countKinds(operations).map(([kind, count]) => (
            <Badge key={kind} tone={kind === 'delete' ? 'danger' : 'neutral'}>
              {t(`change.count.${kind}`, { number: formatNumber(count) })}
            </Badge>
          ))}
        </span>
        {warned.length > 0 && (
          <label className="row small">
            <input
              type="checkbox"
              checked={onlyWarned}
              onChange={(event) => {
                setOnlyWarned(event.target.checked);
                setPlace(undefined);
              }}
            />
            {t('change.onlyWarned')}
          </label>
        )}
      </div>
      <VirtualList
        label={t('change.all')}
        items={shown}
        rowHeight={36}
        resumeAt={place?.index}
        onOpen={(_, index) => setPlace({ index, open: true })}
      >
        {(operation) => <OperationRow operation={operation} />}
      </VirtualList>
    </div>
  );
}

/** What a change does: on an approval card, in Activity and in the preview of an undo. */
export function Operations({ operations }: { operations: OperationView[] }) {
  const [first] = operations;
  if (!first) return null;
  return operations.length === 1 ? <Operation operation={first} /> : <Batch operations={operations} />;
}
