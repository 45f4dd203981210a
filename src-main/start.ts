// Puts the app's parts together.
import { setTimeout } from 'node:timers/promises';
import { app, nativeTheme } from 'electron';
import { activityHandlers } from './activity/activity-handlers.ts';
import { Approvals } from './approvals/approvals.ts';
import { callAttention } from './approvals/attention.ts';
import { Grants } from './approvals/grants.ts';
import { keepListening } from './approvals/listening.ts';
import { serverHandlers } from './child/server-handlers.ts';
import { Supervisor } from './child/supervisor.ts';
import { clientHandlers } from './client-handlers.ts';
import { joinDesktop } from './desktop/desktop.ts';
import { openedAtLogin } from './desktop/login.ts';
import { historyHandlers } from './history/history-handlers.ts';
import { serveChannels } from './ipc/serve.ts';
import { Topics } from './ipc/topics.ts';
import { backgroundFlag, backgroundLaunch } from './places.ts';
import { appHandlers } from './settings/app-handlers.ts';
import { folderHandlers } from './settings/folder-handlers.ts';
import { SettingsStore } from './settings/settings-store.ts';
import { Tasks } from './tasks.ts';
import { MainWindow } from './window/main-window.ts';
import { servePage } from './window/page.ts';

/** An undo that has not ended by then is taken back by recovery. */
const quitPatienceMs = 10_000;

export async function start(home: string): Promise<void> {
  const topics = new Topics();
  const store = new SettingsStore(home, topics);
  nativeTheme.themeSource = store.current.theme;
  servePage();
  const window = new MainWindow();

  const tasks = new Tasks(topics);
  const grants = new Grants(topics);
  const approvals = new Approvals(topics, grants);
  const supervisor = new Supervisor(home, store, topics);
  const launch = backgroundLaunch(home);
  const handlers = {
    ...appHandlers(store, topics),
    ...folderHandlers(home, store, window),
    ...clientHandlers(home, store, topics),
    ...approvals.handlers,
    ...grants.handlers,
    ...activityHandlers(home, window, tasks, topics),
    ...historyHandlers(home, tasks, topics),
    ...serverHandlers({ home, supervisor, approvals, tasks, topics }),
    ...tasks.handlers,
  };
  serveChannels(handlers, (event) => window.isOurPage(event));
  topics.on('changed', (topic) => window.tell(topic));
  // Drives and running programs come and go with nothing to watch.
  window.native.on('focus', () => {
    topics.changed('app');
    topics.changed('clients');
  });
  joinDesktop({ store, topics, approvals, window, launch });
  callAttention(approvals, window, store, topics);

  if (!process.argv.includes(backgroundFlag) && !openedAtLogin()) window.open();
  app.on('activate', () => window.open());
  app.on('second-instance', (_, __, ___, data) => {
    if (!(data as { args?: string[] } | null)?.args?.includes(backgroundFlag)) window.open();
  });

  const stopListening = keepListening(home, launch, approvals, window);
  app.on('before-quit', async (event) => {
    event.preventDefault();
    topics.removeAllListeners();
    window.remember();
    window.native.hide();
    stopListening();
    // A server that finds the link closed starts a new copy, which must not hand over to this one.
    app.releaseSingleInstanceLock();
    await Promise.race([Promise.all([tasks.cancelAll(), supervisor.stop()]), setTimeout(quitPatienceMs)]);
    // Timers still fire once the window is destroyed, and Electron's error box would keep the app from ending.
    process.on('uncaughtException', console.error);
    app.exit(0);
  });

  // What the first screen does not need waits until that is drawn.
  await window.loaded;
  await setTimeout(400);
  void supervisor.run();
}
