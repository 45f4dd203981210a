import { t } from 'i18next';
import { Eye, EyeOff } from 'lucide-react';
import { useState } from 'react';
import type { ServerState } from '../../src-main/ipc/views.ts';
import { appState, useAction } from '../bridge/queries.ts';
import { Button } from '../design/button.tsx';
import { CopyButton } from '../design/copy.tsx';
import { Confirm } from '../design/dialog.tsx';
import { Notice } from '../design/notice.tsx';
import { NumberSetting, Setting, SwitchSetting } from '../design/setting.tsx';

function Address({ url, token }: { url: string; token: string }) {
  const renew = useAction('server:new-token');
  const [shown, setShown] = useState(false);
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Setting label={t('server.address')}>
        {(control) => (
          <div className="row http-value">
            <input className="grow" readOnly value={url} {...control} />
            <CopyButton label={t('server.address')} text={url} />
          </div>
        )}
      </Setting>
      <Setting label={t('server.token')}>
        {(control) => (
          <div className="row http-value">
            <input className="grow" type={shown ? 'text' : 'password'} readOnly value={token} {...control} />
            <Button busy={renew.isPending} onClick={() => setAsking(true)}>
              {t('server.newToken')}
            </Button>
            <Button
              tone="quiet"
              icon={shown ? EyeOff : Eye}
              aria-label={t('server.showToken')}
              aria-pressed={shown}
              onClick={() => setShown(!shown)}
            />
            <CopyButton label={t('server.token')} text={token} />
            {asking && (
              <Confirm
                title={t('server.newToken')}
                action={t('server.newTokenConfirm')}
                onConfirm={() => renew.mutate(undefined)}
                onClose={() => setAsking(false)}
              >
                <p>{t('server.newTokenHint')}</p>
              </Confirm>
            )}
          </div>
        )}
      </Setting>
    </>
  );
}

export function Http({ state }: { state: ServerState['http'] }) {
  const { http } = appState().settings;
  const { mutate: update } = useAction('settings:update');
  return (
    <div className="panel divided">
      <SwitchSetting
        label={t('server.http')}
        hint={t('server.httpHint')}
        on={http.enabled}
        onChange={(enabled) => update({ http: { ...http, enabled } })}
      />
      <NumberSetting
        label={t('server.port')}
        value={http.port}
        min={1}
        max={65_535}
        onChange={(port) => update({ http: { ...http, port } })}
      />
      {state.state === 'on' && <Address url={state.url} token={state.token} />}
      {state.state === 'failed' && (
        <div>
          <Notice
            tone="danger"
            role="alert"
            title={state.portInUse ? t('server.portInUse', { port: http.port }) : t('server.httpFailed')}
          >
            {!state.portInUse && state.message}
          </Notice>
        </div>
      )}
    </div>
  );
}
