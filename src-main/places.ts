// Where the app's parts lie, and how it is started again.
import { join, sep } from 'node:path';
import { app } from 'electron';
import { appImageOf } from '../src-server/clients/command.ts';
import type { Launch } from '../src-server/link/app-record.ts';

export const preloadScript = join(import.meta.dirname, 'preload.cjs');
export const rendererFolder = join(import.meta.dirname, '..', 'renderer');

/** Outside the archive, since it runs with archives turned off. */
export const serverScript = app.isPackaged
  ? join(process.resourcesPath, 'server', 'gatefold.cjs')
  : join(import.meta.dirname, '..', 'server', 'gatefold.cjs');

/** Outside the archive for the same reason. */
export const workerScript = (name: string) =>
  join(import.meta.dirname, `${name}.worker.cjs`).replace(
    `${sep}app.asar${sep}`,
    `${sep}app.asar.unpacked${sep}`,
  );

/** Opens no window until there is something to approve. */
export const backgroundFlag = '--background';

const desktopVariable =
  /^(DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|DBUS_SESSION_BUS_ADDRESS|XDG_(RUNTIME_DIR|CURRENT_DESKTOP|SESSION_TYPE|CONFIG_HOME|DATA_DIRS)|LANG|LANGUAGE|LC_ALL|LC_MESSAGES)$/;

/** How a server, or the system at login, starts the app. */
export function backgroundLaunch(home: string): Launch {
  return {
    // An AppImage is mounted somewhere else at each start.
    command: appImageOf(process.execPath, process.env) ?? process.execPath,
    args: [
      ...(app.isPackaged ? [] : [app.getAppPath()]),
      ...(app.commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : []),
      `--home=${home}`,
      backgroundFlag,
    ],
    env: Object.fromEntries(
      Object.entries(process.env).flatMap(([name, value]) =>
        value && desktopVariable.test(name) ? [[name, value]] : [],
      ),
    ),
  };
}
