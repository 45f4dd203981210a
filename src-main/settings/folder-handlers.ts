import { relative, resolve, sep } from 'node:path';
import { dialog } from 'electron';
import { GatefoldError } from '../../src-server/contract/errors.ts';
import type { FolderSetting } from '../../src-server/contract/settings.ts';
import { checkFolder, realSpelling } from '../../src-server/sandbox/folders.ts';
import { t } from '../desktop/words.ts';
import { liesIn } from '../lies-in.ts';
import { asFailure } from '../ipc/failure.ts';
import type { Handlers } from '../ipc/serve.ts';
import type { MainWindow } from '../window/main-window.ts';
import type { SettingsStore } from './settings-store.ts';

/** Electron shows any .asar file as a folder. That stays on only because the app's own code is in one. */
function onUsersFiles<T>(work: () => T): T {
  process.noAsar = true;
  try {
    return work();
  } finally {
    process.noAsar = false;
  }
}

/** Picking the home folder or a file is a common first slip, so it is explained in the user's language. */
function checkPicked(path: string, home: string): string {
  try {
    return onUsersFiles(() => checkFolder(path, home));
  } catch (error) {
    const { code } = asFailure(error);
    if (code !== 'NOT_ALLOWED' && code !== 'NOT_A_FOLDER') throw error;
    throw new GatefoldError(code, t(code === 'NOT_ALLOWED' ? 'folder.unfit' : 'folder.isFile', { path }));
  }
}

/** A folder that is there already keeps its settings. Returns whether it is new. */
export function addFolder(home: string, store: SettingsStore, path: string): boolean {
  const real = checkPicked(path, home);
  if (store.current.folders.some((folder) => realSpelling(folder.path) === real)) return false;
  store.update(({ folders }) => ({
    folders: [...folders, { path: resolve(path), access: 'ask', hidden: [] }],
  }));
  return true;
}

export function folderHandlers(
  home: string,
  store: SettingsStore,
  window: MainWindow,
): Handlers<'folders:' | 'rules:'> {
  async function pick(title: string, defaultPath?: string): Promise<string | null> {
    const { canceled, filePaths } = await dialog.showOpenDialog(window.native, {
      title,
      defaultPath,
      properties: ['openDirectory', 'createDirectory', 'dontAddToRecent'],
    });
    return canceled ? null : (filePaths[0] ?? null);
  }

  function change(path: string, edit: (folder: FolderSetting) => Partial<FolderSetting>): void {
    store.update(({ folders }) => {
      const changed = folders.find((folder) => folder.path === path);
      if (!changed) throw new GatefoldError('NOT_FOUND', t('folder.unknown', { path }));
      return { folders: folders.with(folders.indexOf(changed), { ...changed, ...edit(changed) }) };
    });
  }

  return {
    'folders:pick': () => pick(t('folder.pick')),
    'folders:add'({ path }) {
      if (!addFolder(home, store, path))
        throw new GatefoldError('ALREADY_EXISTS', t('folder.known', { path }));
    },
    'folders:remove': ({ path }) =>
      store.update(({ folders }) => ({ folders: folders.filter((folder) => folder.path !== path) })),
    'folders:set-access': ({ path, access }) => change(path, () => ({ access })),
    async 'folders:hide'({ path }) {
      const picked = await pick(t('folder.hide'), path);
      if (picked === null) return;
      const [folder, subfolder] = [realSpelling(path), realSpelling(picked)];
      if (!liesIn(subfolder, folder)) throw new GatefoldError('OUTSIDE', t('folder.notInside', { path }));
      const name = relative(folder, subfolder).replaceAll(sep, '/');
      change(path, ({ hidden }) => ({ hidden: [...new Set([...hidden, name])] }));
    },
    'folders:unhide': ({ path, hidden }) =>
      change(path, (folder) => ({ hidden: folder.hidden.filter((name) => name !== hidden) })),
    async 'rules:explain'({ path }) {
      const { Sandbox } = await import('../../src-server/sandbox/sandbox.ts');
      const { explain } = await import('../../src-server/sandbox/explain.ts');
      try {
        return onUsersFiles(() => explain(new Sandbox({ home }).current(), path));
      } catch (error) {
        return { path, error: asFailure(error) };
      }
    },
  };
}
