import './welcome.css';
import { t } from 'i18next';
import { Cable, Check } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { ClientStatus } from '../../src-server/contract/clients.ts';
import { appState, useAction, useAnswer } from '../bridge/queries.ts';
import { ClientNotes, Entry, isRegistered, ScopeNote } from '../clients/client-notes.tsx';
import { Button } from '../design/button.tsx';
import { Problem } from '../design/notice.tsx';
import { Page } from '../design/page.tsx';
import { nameOf, Path } from '../design/text.tsx';
import { AddFolderButton, ReadingNotice } from '../folders/add-folder.tsx';
import { navigate } from '../shell/navigation.ts';

function Step(props: {
  number: number;
  title: string;
  done: boolean;
  action?: ReactNode;
  children: ReactNode;
}) {
  const { number, title, done, action, children } = props;
  return (
    <li className={done ? 'step done' : 'step'}>
      <span className="step-mark">
        {done ? <Check role="img" aria-hidden={false} aria-label={t('welcome.done')} /> : number}
      </span>
      <div className="stack grow">
        <div className="row step-head">
          <h2 className="grow" aria-live="polite">
            {title}
          </h2>
          {action}
        </div>
        {children}
      </div>
    </li>
  );
}

function ConnectStep({ claude, next }: { claude: ClientStatus | undefined; next: boolean }) {
  const connect = useAction('clients:connect', 'in-place');
  const disconnect = useAction('clients:disconnect');
  const registered = !!claude && isRegistered(claude);
  const id = 'claude-desktop';
  const action = registered ? (
    <Button single tone="quiet" onClick={() => disconnect.mutate({ id })}>
      {t('clients.disconnect')}
    </Button>
  ) : (
    <Button
      tone={next ? 'primary' : 'plain'}
      icon={Cable}
      busy={connect.isPending}
      onClick={() => connect.mutate({ id })}
    >
      {t('clients.connectNamed', { name: 'Claude Desktop' })}
    </Button>
  );
  return (
    <Step number={2} title={t('welcome.connect')} done={registered} action={action}>
      {!registered && (
        <p className="soft">
          {t(claude?.state === 'not-installed' ? 'welcome.notInstalled' : 'welcome.connectHint')}
        </p>
      )}
      <Problem error={connect.error} />
      {claude && <ClientNotes client={claude} />}
    </Step>
  );
}

export function Welcome() {
  const { folders, welcomed } = appState().settings;
  const clients = useAnswer('clients:list', undefined);
  const { mutate: update } = useAction('settings:update');
  const connected = clients.data?.find(({ state }) => state === 'connected');
  const claude = clients.data?.find(({ id }) => id === 'claude-desktop');
  const [first] = folders;
  const complete = !!connected && !!first;
  useEffect(() => {
    if (complete && !welcomed) update({ welcomed: true });
  }, [complete, welcomed, update]);
  const leave = () => {
    update({ welcomed: true });
    navigate('overview');
  };

  return (
    <Page title={t('welcome.title')} lead={t('welcome.lead')}>
      <Problem error={clients.error} />
      <ol className="panel steps">
        <Step
          number={1}
          title={t('welcome.folder')}
          done={!!first}
          action={<AddFolderButton tone={first ? 'plain' : 'primary'} />}
        >
          {first ? (
            folders.map(({ path }) => <Path key={path} path={path} />)
          ) : (
            <p className="soft">{t('welcome.folderHint')}</p>
          )}
          <ReadingNotice />
        </Step>
        <ConnectStep claude={claude} next={!!first} />
        <Step
          number={3}
          title={connected ? t('welcome.connected', { name: connected.name }) : t('welcome.waiting')}
          done={!!connected}
          action={
            complete && (
              <Button tone="primary" onClick={leave}>
                {t('welcome.finish')}
              </Button>
            )
          }
        >
          <p className="soft">
            {complete ? t('welcome.tryAsking', { folder: nameOf(first.path) }) : t('welcome.waitingHint')}
          </p>
        </Step>
      </ol>
      {clients.data && <ScopeNote clients={clients.data} />}
      {claude && isRegistered(claude) && <Entry client={claude} open={!connected} />}
      {!complete && (
        <div className="row wrap">
          <Button onClick={() => navigate('clients')}>{t('welcome.otherClient')}</Button>
          <Button tone="quiet" onClick={leave}>
            {t('welcome.skip')}
          </Button>
        </div>
      )}
    </Page>
  );
}
