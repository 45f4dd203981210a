// Keeps the app's end of the link open. The app runs on without it, since a full disk is mended in the app.
import { existsSync } from 'node:fs';
import { app } from 'electron';
import { type Launch, readAppRecord } from '../../src-server/link/app-record.ts';
import { listenForQuestions } from '../../src-server/link/listener.ts';
import { t } from '../desktop/words.ts';
import type { MainWindow } from '../window/main-window.ts';
import type { Approvals } from './approvals.ts';

/** Returns the function that stops. */
export function keepListening(
  home: string,
  launch: Launch,
  approvals: Approvals,
  window: MainWindow,
): () => void {
  const stops: (() => void)[] = [];
  let address: string | undefined;
  let busy = false;

  const canBeFound = () =>
    address !== undefined &&
    readAppRecord(home)?.address === address &&
    (process.platform === 'win32' || existsSync(address));

  async function listen(): Promise<void> {
    if (busy || canBeFound()) return;
    busy = true;
    try {
      // An earlier listener goes on, for the servers that are connected to it.
      stops.push(await listenForQuestions(home, launch, (question) => approvals.receive(question)));
      address = readAppRecord(home)?.address;
    } finally {
      busy = false;
    }
  }

  // A server that cannot ask tells the user to open the app, so opening it must be the cure.
  const retry = () => void listen().catch(console.error);
  listen().catch((error: unknown) => window.showFailure(t('failed.link'), error));
  window.native.on('focus', retry);
  app.on('second-instance', retry);
  return () => {
    window.native.off('focus', retry);
    app.off('second-instance', retry);
    for (const stop of stops) stop();
  };
}
