import { t } from 'i18next';
import type { LogEntry, Outcome } from '../../src-server/contract/log.ts';
import { Badge, type Tone } from '../design/notice.tsx';

const tones: Record<Outcome, Tone> = {
  ok: 'neutral',
  applied: 'good',
  waiting: 'warning',
  denied: 'danger',
  cancelled: 'neutral',
  conflict: 'warning',
  failed: 'danger',
  'rolled-back': 'warning',
};

export function OutcomeBadge({ outcome }: Pick<LogEntry, 'outcome'>) {
  return <Badge tone={tones[outcome]}>{t(`outcome.${outcome}`)}</Badge>;
}
