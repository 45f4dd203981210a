// What there is to say about one client. First run and Clients both show these.
import { t } from 'i18next';
import { RefreshCw } from 'lucide-react';
import { useState } from 'react';
import type { ClientStatus, OtherServer } from '../../src-server/contract/clients.ts';
import { useAction } from '../bridge/queries.ts';
import { Button } from '../design/button.tsx';
import { CodeBlock } from '../design/copy.tsx';
import { Confirm } from '../design/dialog.tsx';
import { Notice } from '../design/notice.tsx';
import { Path, Revealed } from '../design/text.tsx';
import { showFailure, showToast } from '../design/toasts.tsx';
import { ReadingNotice } from '../folders/add-folder.tsx';
import { formatList } from '../language/format.ts';
import { spellOut } from '../language/invisible.ts';

function ClientProblem({ client: { name, problem } }: { client: ClientStatus }) {
  const reveal = useAction('app:reveal');
  if (!problem) return null;
  if (problem.kind !== 'config-unreadable')
    return <Notice tone="danger">{t(`clients.problem.${problem.kind}`, { name })}</Notice>;
  const show = <Button onClick={() => reveal.mutate({ path: problem.file })}>{t('common.showFile')}</Button>;
  return (
    <Notice tone="danger" title={t('clients.problem.config-unreadable', { name })} action={show}>
      <Path path={problem.file} /> {problem.line !== null && t('common.line', { line: problem.line })}
      <p>
        <Revealed text={problem.detail} layout={'\n\t'} />
      </p>
    </Notice>
  );
}

function MoveOver({ client, server: { file, key, folders } }: { client: ClientStatus; server: OtherServer }) {
  const [asking, setAsking] = useState(false);
  const importing = useAction('clients:import', 'in-place');
  // Awaited, not a callback of `mutate`: by the time it ends, this notice has gone with the other server.
  const moveOver = () =>
    importing.mutateAsync({ id: client.id, file, key }).then(({ added, refused }) => {
      const left =
        refused.length > 0 ? t('clients.refused', { list: spellOut(formatList(refused)) }) : undefined;
      showToast(t('clients.moved', { count: added.length }), left);
    }, showFailure);
  const words = { name: client.name, key: spellOut(key) };
  return (
    <>
      <Notice
        tone="warning"
        action={<Button onClick={() => setAsking(true)}>{t('clients.moveOver')}</Button>}
      >
        {t('clients.otherServer', words)}
      </Notice>
      {asking && (
        <Confirm
          tone="primary"
          title={t('clients.moveOver')}
          action={t('clients.moveOverConfirm')}
          onConfirm={moveOver}
          onClose={() => setAsking(false)}
        >
          <p>{t('clients.moveOverHint', words)}</p>
          <ul>
            {folders.map((folder) => (
              <li key={folder}>
                <Path path={folder} />
              </li>
            ))}
          </ul>
          <ReadingNotice />
        </Confirm>
      )}
    </>
  );
}

export function isRegistered({ state }: ClientStatus) {
  return state === 'connected' || state === 'needs-restart';
}

export function ClientNotes({ client }: { client: ClientStatus }) {
  const { name } = client;
  return (
    <>
      <ClientProblem client={client} />
      {client.state === 'needs-restart' && (
        <Notice tone={client.running ? 'warning' : 'neutral'} icon={RefreshCw}>
          {t(
            client.running
              ? client.id === 'claude-desktop'
                ? 'clients.quitFromTray'
                : 'clients.restart'
              : 'clients.open',
            { name },
          )}
        </Notice>
      )}
      {client.otherServers.map((server) => (
        <MoveOver key={server.file + server.key} client={client} server={server} />
      ))}
    </>
  );
}

export function Entry({ client, open }: { client: ClientStatus; open?: boolean }) {
  return (
    <details open={open}>
      <summary>{t('clients.entry', { name: client.name })}</summary>
      <div className="stack small">
        {client.configFiles.map((file) => (
          <Path key={file} path={file} />
        ))}
        <CodeBlock label={t('clients.entry', { name: client.name })} text={client.entry} />
      </div>
    </details>
  );
}

export function ScopeNote({ clients }: { clients: ClientStatus[] }) {
  const list = formatList(clients.filter(({ hasOwnFileTools }) => hasOwnFileTools).map(({ name }) => name));
  return <p className="soft small">{t('clients.scope', { list })}</p>;
}
