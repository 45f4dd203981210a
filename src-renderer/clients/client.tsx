import { t } from 'i18next';
import { Wrench } from 'lucide-react';
import { useId } from 'react';
import type { ClientStatus } from '../../src-server/contract/clients.ts';
import { useAction } from '../bridge/queries.ts';
import { Button } from '../design/button.tsx';
import { Badge, Problem, type Tone } from '../design/notice.tsx';
import { ClientNotes, Entry, isRegistered } from './client-notes.tsx';

const tones: Record<ClientStatus['state'], Tone> = {
  'not-installed': 'neutral',
  'not-connected': 'neutral',
  'needs-restart': 'warning',
  connected: 'good',
  broken: 'danger',
};

export function Client({ client }: { client: ClientStatus }) {
  const { id, name, state } = client;
  const nameId = useId();
  const connect = useAction('clients:connect', 'in-place');
  const disconnect = useAction('clients:disconnect');
  const connecting = { busy: connect.isPending, onClick: () => connect.mutate({ id }) };
  const initials = name.split(' ').map((word) => word[0]);
  const ours = isRegistered(client) || state === 'broken';
  return (
    <li className="stack" aria-labelledby={nameId}>
      <div className="row">
        <span className={`tile small tone-${state === 'connected' ? 'good' : 'neutral'}`} aria-hidden>
          {initials}
        </span>
        <div className="grow">
          <div className="row wrap">
            <h2 id={nameId}>{name}</h2>
            <Badge tone={tones[state]}>{t(`clients.state.${state}`)}</Badge>
          </div>
          {client.hasOwnFileTools && <p className="soft small">{t('clients.ownTools')}</p>}
        </div>
        {state === 'broken' && (
          <Button tone="primary" icon={Wrench} aria-describedby={nameId} {...connecting}>
            {t('clients.repair')}
          </Button>
        )}
        <Button
          single
          tone={state === 'not-connected' ? 'primary' : 'plain'}
          aria-label={t(ours ? 'clients.disconnectNamed' : 'clients.connectNamed', { name })}
          {...(ours ? { busy: disconnect.isPending, onClick: () => disconnect.mutate({ id }) } : connecting)}
        >
          {t(ours ? 'clients.disconnect' : 'clients.connect')}
        </Button>
      </div>
      <Problem error={connect.error} />
      <ClientNotes client={client} />
      {isRegistered(client) && <Entry client={client} />}
    </li>
  );
}
