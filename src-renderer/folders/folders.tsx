import { t } from 'i18next';
import { FolderPlus } from 'lucide-react';
import { appState } from '../bridge/queries.ts';
import { Empty, Page } from '../design/page.tsx';
import { AddFolderButton, ReadingNotice } from './add-folder.tsx';
import { Folder } from './folder.tsx';

export function Folders() {
  const { folders } = appState().settings;
  return (
    <Page title={t('screen.folders')} lead={t('folders.lead')} actions={<AddFolderButton />}>
      <ReadingNotice />
      {folders.length === 0 ? (
        <div className="drop-hint">
          <Empty icon={FolderPlus} title={t('folders.empty')} hint={t('folders.emptyHint')} />
        </div>
      ) : (
        <ul className="stack">
          {folders.map((folder) => (
            <Folder key={folder.path} folder={folder} />
          ))}
        </ul>
      )}
    </Page>
  );
}
