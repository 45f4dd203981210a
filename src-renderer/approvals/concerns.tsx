import { t } from 'i18next';
import type { Approval } from '../../src-main/ipc/views.ts';
import { countWarnings } from '../change/summary.ts';
import { Notice } from '../design/notice.tsx';
import { nameOf } from '../design/text.tsx';
import { formatList } from '../language/format.ts';

/** Every warning and every reason for asking, each once, with the files that it is about. */
export function concernsOf({ operations, reasons, undoUntil }: Approval): string[] {
  const batch = operations.length > 1;
  const warnings = countWarnings(operations);
  const lines = warnings.map(
    ([kind, count]) => t(`warning.${kind}`) + (batch ? ` (${t('common.files', { count })})` : ''),
  );
  for (const [kind, group] of Map.groupBy(reasons, (reason) => reason.kind)) {
    if (kind === 'guarded' && warnings.some(([warning]) => warning === 'guarded')) continue;
    const paths = batch ? group.flatMap(({ path }) => path ?? []) : [];
    const about =
      paths.length > 3 ? t('common.files', { count: paths.length }) : formatList(paths.map(nameOf));
    lines.push(t(kind === 'guarded' ? 'warning.guarded' : `reason.${kind}`) + (about ? ` (${about})` : ''));
  }
  if (undoUntil === null && !reasons.some(({ kind }) => kind === 'cannot-undo'))
    lines.push(t('reason.cannot-undo'));
  return lines;
}

export function Concerns({ approval }: { approval: Approval }) {
  const concerns = concernsOf(approval);
  if (concerns.length === 0) return null;
  return (
    <Notice tone={approval.undoUntil === null ? 'danger' : 'warning'}>
      <ul className="concerns">
        {concerns.map((concern) => (
          <li key={concern}>{concern}</li>
        ))}
      </ul>
    </Notice>
  );
}
