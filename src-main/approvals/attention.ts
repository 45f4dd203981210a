// Brings a new card to the user's attention. The window always comes up, as notifications may be off or silent.
import { basename } from 'node:path';
import { Notification } from 'electron';
import { t } from '../desktop/words.ts';
import type { Topics } from '../ipc/topics.ts';
import type { Approval } from '../ipc/views.ts';
import type { SettingsStore } from '../settings/settings-store.ts';
import type { MainWindow } from '../window/main-window.ts';
import type { Approvals } from './approvals.ts';

/** A client can send fifty changes at once. */
const betweenNotificationsMs = 10_000;

/** Linux desktops read markup in a notification, and direction marks could disguise a name anywhere. */
const plain = (text: string) => text.slice(0, 80).replace(/[<>&\p{Cc}\p{Cf}]/gu, ' ');

function describe({ connection, operations }: Approval): string {
  const client = plain(connection.client);
  const [first] = operations;
  return first && operations.length === 1
    ? t('notification.one', { client, name: plain(basename(first.path)) })
    : t('notification.several', { client, count: operations.length });
}

export function callAttention(
  approvals: Approvals,
  window: MainWindow,
  store: SettingsStore,
  topics: Topics,
) {
  let shown: { notification: Notification; at: number } | undefined;

  function notify(card: Approval): void {
    if (window.native.isFocused() || !store.current.notifications || !Notification.isSupported()) return;
    if (approvals.count === 0 || (shown && Date.now() - shown.at < betweenNotificationsMs)) return;
    shown?.notification.close();
    const notification = new Notification({ title: t('notification.title'), body: describe(card) });
    notification.on('click', () => window.open({ kind: 'navigate', screen: 'approvals' })).show();
    shown = { notification, at: Date.now() };
  }

  approvals.on('card', (card) => {
    window.drawAttention();
    // Showing one can wait on the desktop, which must not hold the card up.
    setTimeout(notify, 300, card);
  });
  topics.on('changed', (topic) => {
    if (topic !== 'approvals' || approvals.count > 0) return;
    shown?.notification.close();
    shown = undefined;
    window.native.flashFrame(false);
  });
}
