import { t } from 'i18next';
import { EyeOff, Folder as FolderIcon, FolderOpen, X } from 'lucide-react';
import { useId } from 'react';
import type { FolderSetting } from '../../src-server/contract/settings.ts';
import { appState, useAction } from '../bridge/queries.ts';
import { Button } from '../design/button.tsx';
import { Select } from '../design/choices.tsx';
import { Badge } from '../design/notice.tsx';
import { nameOf, Path, Revealed } from '../design/text.tsx';
import { spellOut } from '../language/invisible.ts';

const levels = ['read-only', 'notes', 'ask', 'auto'] as const;

export function Folder({ folder: { path, access, hidden } }: { folder: FolderSetting }) {
  const id = useId();
  const offline = appState().offlineFolders.includes(path);
  const setAccess = useAction('folders:set-access');
  const remove = useAction('folders:remove');
  const hide = useAction('folders:hide');
  const unhide = useAction('folders:unhide');
  const reveal = useAction('app:reveal');
  const name = nameOf(path);
  return (
    <li className="panel divided">
      <div className="row">
        <span className={offline ? 'tile tone-neutral' : 'tile'}>
          <FolderIcon aria-hidden />
        </span>
        <div className="grow">
          <h2>
            <Path path={path} />
          </h2>
          {offline && <p className="soft small">{t('folders.offlineHint')}</p>}
        </div>
        {offline ? (
          <Badge tone="warning">{t('folders.offline')}</Badge>
        ) : (
          <Button
            tone="quiet"
            icon={FolderOpen}
            aria-label={t('folders.reveal', { name })}
            onClick={() => reveal.mutate({ path })}
          />
        )}
        <Button
          tone="quiet"
          aria-label={t('common.removeNamed', { name })}
          onClick={() => remove.mutate({ path })}
        >
          {t('common.remove')}
        </Button>
      </div>
      <div className="folder-settings">
        <label htmlFor={id}>{t('folders.access')}</label>
        <div className="row wrap">
          <Select
            id={id}
            aria-describedby={`${id}-hint`}
            value={access}
            options={levels.map((level) => [level, t(`access.${level}`)])}
            onChange={(level) => setAccess.mutate({ path, access: level })}
          />
          <p id={`${id}-hint`} className={access === 'auto' ? 'warned small' : 'soft small'}>
            {t(`accessHint.${access}`)}
          </p>
        </div>
        <span>{t('folders.hidden')}</span>
        <div className="row wrap">
          {hidden.map((subfolder) => (
            <span key={subfolder} className="chip">
              <bdi>
                <Revealed text={subfolder} />
              </bdi>
              <Button
                tone="quiet"
                icon={X}
                aria-label={t('folders.unhide', { name: spellOut(subfolder) })}
                onClick={() => unhide.mutate({ path, hidden: subfolder })}
              />
            </span>
          ))}
          <Button icon={EyeOff} busy={offline || hide.isPending} onClick={() => hide.mutate({ path })}>
            {t('folders.hide')}
          </Button>
        </div>
      </div>
    </li>
  );
}
