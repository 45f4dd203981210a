// Checks of Gatefold itself: what it stores, and the programs that it runs.
import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, rmdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { Installation } from '../clients/clients.ts';
import { commandFor } from '../clients/command.ts';
import { thisSystem } from '../clients/known-clients.ts';
import { tryCommand } from '../clients/trial.ts';
import type { Check, CheckId } from '../contract/clients.ts';
import type { Settings } from '../contract/settings.ts';
import { privateFolder } from '../home/home.ts';
import { SettingsFile } from '../home/settings-file.ts';
import { readAppRecord } from '../link/app-record.ts';
import { ripgrepPath } from '../search/ripgrep-path.ts';

const fine = (id: CheckId, cause: string, subject?: string): Check => ({ id, ok: true, subject, cause });

function failed(
  id: CheckId,
  words: { cause: string; cure: string; subject?: string },
  error?: unknown,
): Check {
  const detail = error instanceof Error ? error.message.replace(/^.*? Cause: /, '') : undefined;
  return { id, ok: false, ...words, detail, cause: detail ? `${words.cause} ${detail}` : words.cause };
}

export function checkHome(home: string): Check {
  try {
    rmdirSync(mkdtempSync(join(privateFolder(home), 'check-')));
  } catch (error) {
    const cause = `${home} cannot be written to, so nothing can be logged or changed.`;
    const cure = 'Free some disk space, or make it a folder that you own and may write to.';
    return failed('home', { subject: home, cause, cure }, error);
  }
  if (process.platform === 'win32' || (statSync(home).mode & 0o022) === 0)
    return fine('home', `Settings, log and kept versions are in ${home}.`, home);
  const cure = `Run: chmod 700 "${home}"`;
  const cause = `Other users of this computer can change Gatefold's settings in ${home}.`;
  return { ...failed('home', { subject: home, cause, cure }), detail: `${cause} ${cure}` };
}

function checkFolders({ folders }: Settings, withoutApp: boolean): Check[] {
  if (folders.length === 0) {
    const cause = 'No folder has been added in the app.';
    if (withoutApp) return [fine('folders', `${cause} A server has only the folders on its command line.`)];
    return [failed('folders', { cause, cure: 'Choose Add folder in Gatefold.' })];
  }
  return folders.map(({ path }) =>
    existsSync(`${path}/`)
      ? fine('folders', `${path} is there.`, path)
      : failed('folder-offline', {
          subject: path,
          cause: `${path} is not there.`,
          cure: 'Plug in its drive. If it was moved or renamed, remove it in Gatefold and add it again.',
        }),
  );
}

export function checkSettings(home: string, withoutApp: boolean): Check[] {
  const file = new SettingsFile(home);
  let settings: Settings;
  try {
    settings = file.read();
  } catch (error) {
    const cause = `${file.path} cannot be read, so every call is refused.`;
    const cure = 'Correct the file, or open Gatefold and reset the settings.';
    return [failed('settings', { subject: file.path, cause, cure }, error)];
  }
  const paused = {
    cause: 'Gatefold is paused, so every call is refused.',
    cure: 'Choose Resume in Gatefold.',
  };
  return [
    fine('settings', 'The settings can be read.', file.path),
    ...(settings.paused ? [failed('paused', paused)] : []),
    ...checkFolders(settings, withoutApp),
  ];
}

export async function checkServer({ home, program, system = thisSystem() }: Installation): Promise<Check> {
  try {
    await tryCommand(commandFor('other', program, home, system));
    return fine('server', 'The server starts and lists its tools.');
  } catch (error) {
    const cure = 'Mend any finding above. If there is none, install Gatefold again.';
    return failed('server', { cause: 'Clients cannot use the server.', cure }, error);
  }
}

export async function checkRipgrep({ program }: Installation): Promise<Check> {
  try {
    await promisify(execFile)(await ripgrepPath(dirname(program.script)), ['--version'], {
      windowsHide: true,
    });
    return fine('ripgrep', 'Content search can run ripgrep.');
  } catch (error) {
    const cure = 'Install Gatefold again. If a virus scanner removed the file rg, restore it there.';
    return failed('ripgrep', { cause: 'Content search cannot run ripgrep.', cure }, error);
  }
}

export function checkAppRecord(home: string, withoutApp: boolean): Check {
  const launch = readAppRecord(home)?.launch;
  if (launch && existsSync(launch.command))
    return fine('app-record', 'A server can open the app when a change needs approval.');
  const cause = launch
    ? `The app is no longer at ${launch.command}, so a change that needs approval is refused while it is closed.`
    : 'The app has not been opened with this home, so a change that needs approval is refused.';
  return !launch && withoutApp
    ? fine('app-record', cause)
    : failed('app-record', { cause, cure: 'Open Gatefold once.' });
}
