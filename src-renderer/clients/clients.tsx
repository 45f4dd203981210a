import { t } from 'i18next';
import { useAnswer } from '../bridge/queries.ts';
import { CodeBlock } from '../design/copy.tsx';
import { Loaded, Page, Section } from '../design/page.tsx';
import { ScopeNote } from './client-notes.tsx';
import { Client } from './client.tsx';
import { Doctor } from './doctor.tsx';

export function Clients() {
  const snippet = useAnswer('clients:snippet', undefined);
  return (
    <Page title={t('screen.clients')} lead={t('clients.lead')}>
      <Loaded query={useAnswer('clients:list', undefined)}>
        {(clients) => (
          <div className="stack">
            <ScopeNote clients={clients} />
            <ul className="panel divided">
              {clients
                .toSorted((a, b) => Number(a.state === 'not-installed') - Number(b.state === 'not-installed'))
                .map((client) => (
                  <Client key={client.id} client={client} />
                ))}
            </ul>
          </div>
        )}
      </Loaded>
      <Section title={t('clients.other')} lead={t('clients.otherHint')}>
        <Loaded query={snippet}>{(text) => <CodeBlock label={t('clients.snippet')} text={text} />}</Loaded>
      </Section>
      <Doctor />
    </Page>
  );
}
