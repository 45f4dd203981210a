// A change in words.
import { t } from 'i18next';
import type { OperationView, Warning } from '../../src-server/contract/review.ts';
import { formatList, formatSize } from '../language/format.ts';

function countBy<T extends string>(values: T[]): [T, number][] {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts];
}

/** Which sentence fits an operation: its kind, told apart for folders. */
export function actionOf({ kind, entry }: OperationView) {
  if (entry !== 'folder' || kind === 'modify') return kind;
  return kind === 'create' || kind === 'create-folder' ? 'create-folder' : (`${kind}-folder` as const);
}

export function countKinds(operations: OperationView[]) {
  return countBy(operations.map(({ kind }) => kind));
}

export function countWarnings(operations: OperationView[]): [Warning, number][] {
  return countBy(operations.flatMap(({ warnings }) => warnings));
}

export function describeContents({ entry, contents }: OperationView) {
  if (!contents) return undefined;
  if (entry !== 'folder') return formatSize(contents.bytes);
  const counts = [t('common.files', { count: contents.files })];
  if (contents.folders > 0) counts.push(t('common.folders', { count: contents.folders }));
  return `${formatList(counts)} · ${formatSize(contents.bytes)}`;
}
