import { t } from 'i18next';
import { useMemo, useState } from 'react';
import { startOf } from '../activity/filter.ts';
import { useAnswer } from '../bridge/queries.ts';
import { Select } from '../design/choices.tsx';
import { formatTime } from '../language/format.ts';
import { clientName } from '../language/names.ts';
import { UndoDialog } from './undo-dialog.tsx';

const periods = ['hour', 'today', 'week', 'custom'] as const;

/** `moment` is the time of the change from which it was opened, if any. */
export function Rollback(props: { client?: string; moment?: string; onClose(): void }) {
  const { moment } = props;
  const clients = useAnswer('activity:facets', undefined).data?.clients ?? [];
  const [picked, setPicked] = useState(props.client);
  const client = picked ?? clients[0];
  const [period, setPeriod] = useState<(typeof periods)[number] | 'moment'>(moment ? 'moment' : 'hour');
  const [typed, setTyped] = useState('');
  const since = useMemo(
    () => (period === 'moment' ? moment : startOf(period, typed)),
    [period, typed, moment],
  );

  return (
    <UndoDialog
      request={client !== undefined && since ? { kind: 'rollback', client, since } : undefined}
      onClose={props.onClose}
    >
      {client === undefined ? (
        <p className="soft">{t('undo.nothing')}</p>
      ) : (
        <div className="row rollback">
          <label className="field">
            <span>{t('rollback.client')}</span>
            <Select
              value={client}
              options={clients.map((each) => [each, clientName(each)])}
              onChange={setPicked}
            />
          </label>
          <label className="field">
            <span>{t('rollback.period')}</span>
            <Select<typeof period>
              value={period}
              options={[
                ...(moment
                  ? [['moment', t('rollback.since', { time: formatTime(moment, 'exact') })] as const]
                  : []),
                ...periods.map((each) => [each, t(`period.${each}`)] as const),
              ]}
              onChange={setPeriod}
            />
          </label>
          {period === 'custom' && (
            <label className="field">
              <span>{t('activity.from')}</span>
              <input type="datetime-local" value={typed} onChange={(event) => setTyped(event.target.value)} />
            </label>
          )}
        </div>
      )}
    </UndoDialog>
  );
}
