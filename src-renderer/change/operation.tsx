import { t } from 'i18next';
import { ArrowRight, Copy, FilePen, FilePlus, FolderInput, FolderPlus, Trash2 } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import type { Diff, OperationView } from '../../src-server/contract/review.ts';
import { appState, useAction } from '../bridge/queries.ts';
import { Segments } from '../design/choices.tsx';
import { CrashBoundary } from '../design/crash-boundary.tsx';
import { Loading } from '../design/page.tsx';
import { Path } from '../design/text.tsx';
import { formatNumber, formatSize } from '../language/format.ts';
import { DiffLines } from './diff-lines.tsx';
import { actionOf, describeContents } from './summary.ts';

const MarkdownPreview = lazy(() => import('./markdown-preview.tsx'));

export const kindIcons = {
  create: FilePlus,
  modify: FilePen,
  'create-folder': FolderPlus,
  move: FolderInput,
  copy: Copy,
  delete: Trash2,
};

export function LineCounts({ diff }: { diff: Diff | undefined }) {
  if (diff?.kind !== 'text') return null;
  return (
    <span className="line-counts">
      {diff.added > 0 && <ins>+{formatNumber(diff.added)}</ins>}{' '}
      {diff.removed > 0 && <del>−{formatNumber(diff.removed)}</del>}
    </span>
  );
}

function NoLines({ diff, operation }: { diff: Diff; operation: OperationView }) {
  if (diff.kind === 'text') {
    return (
      <p className="operation-note">
        {t(operation.kind === 'modify' ? 'change.sameLines' : 'change.emptyFile')}
      </p>
    );
  }
  const sizes = [diff.beforeBytes, diff.afterBytes].filter((bytes) => bytes !== null).map(formatSize);
  return (
    <p className="operation-note">
      {t(`change.noDiff.${diff.kind}`)} {sizes.join(' → ')}
    </p>
  );
}

/** One operation in full: where, how much, and its diff. */
export function Operation({ operation }: { operation: OperationView }) {
  const { kind, path, destination, diff } = operation;
  const update = useAction('settings:update');
  const [chosen, setChosen] = useState<'unified' | 'split' | 'preview'>(appState().settings.diffLayout);
  const text = diff?.kind === 'text' && diff.hunks.length > 0 ? diff : undefined;
  // A file that is wholly new or wholly gone has no other side to put beside it.
  const twoSides = kind !== 'create' && kind !== 'delete';
  const views = (['unified', 'split', 'preview'] as const).filter(
    (each) => ({ unified: true, split: twoSides, preview: text?.markdown !== undefined })[each],
  );
  const view = views.includes(chosen) ? chosen : 'unified';
  const choose = (next: typeof chosen) => {
    setChosen(next);
    if (next !== 'preview' && twoSides) update.mutate({ diffLayout: next });
  };
  const Icon = kindIcons[kind];
  const contents = kind === 'create-folder' ? undefined : describeContents(operation);

  return (
    <div className={text ? 'operation scrolls' : 'operation'}>
      <div className="operation-head">
        <Icon role="img" aria-hidden={false} aria-label={t(`change.action.${actionOf(operation)}`)} />
        <div className="operation-paths">
          <Path path={path} /> <LineCounts diff={diff} />
          {destination && (
            <div className="operation-destination">
              <ArrowRight role="img" aria-hidden={false} aria-label={t('change.to')} />
              <Path path={destination} />
            </div>
          )}
        </div>
        {text && views.length > 1 && (
          <Segments
            label={t('change.view')}
            value={view}
            options={views.map((each) => [
              each,
              t(`change.${each === 'unified' && !twoSides ? 'text' : each}`),
            ])}
            onChange={choose}
          />
        )}
      </div>
      {operation.entry === 'link' && <p className="operation-note">{t('change.link')}</p>}
      {contents && !diff && <p className="operation-note">{contents}</p>}
      {diff && !text && <NoLines diff={diff} operation={operation} />}
      {text && view !== 'preview' && (
        <DiffLines key={view} hunks={text.hunks} path={destination ?? path} layout={view} />
      )}
      {text && view === 'preview' && (
        <CrashBoundary>
          <Suspense fallback={<Loading />}>
            <MarkdownPreview text={text.markdown ?? ''} />
          </Suspense>
        </CrashBoundary>
      )}
    </div>
  );
}
