import { t } from 'i18next';

export function ReasonField({ reason, onChange }: { reason: string; onChange(reason: string): void }) {
  const label = t('card.reason');
  return (
    <input
      className="grow"
      aria-label={label}
      placeholder={label}
      maxLength={2000}
      value={reason}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
