import { t } from 'i18next';
import { Timer } from 'lucide-react';
import { useAction, useAnswer } from '../bridge/queries.ts';
import { Button } from '../design/button.tsx';
import { Section } from '../design/page.tsx';
import { Path } from '../design/text.tsx';
import { formatTime } from '../language/format.ts';
import { connectionName } from '../language/names.ts';

export function Grants() {
  const grants = useAnswer('grants:list', undefined).data ?? [];
  const revoke = useAction('grants:revoke');
  if (grants.length === 0) return null;
  return (
    <Section title={t('grants.title')}>
      <ul className="panel divided grants">
        {grants.map(({ id, connection, folder, until }) => (
          <li key={id} className="row">
            <span className="tile tone-warning">
              <Timer aria-hidden />
            </span>
            <div className="grow" id={`grant-${id}`}>
              <Path path={folder} />
              <p className="soft small">
                {connectionName(connection)} ·{' '}
                {until ? t('grants.until', { time: formatTime(until, 'clock') }) : t('card.grantConnected')}
              </p>
            </div>
            <Button aria-describedby={`grant-${id}`} onClick={() => revoke.mutate({ id })}>
              {t('grants.revoke')}
            </Button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
