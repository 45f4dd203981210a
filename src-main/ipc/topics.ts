// Tells the window, the tray and the menus that something has changed, without flooding them.
import { EventEmitter } from 'node:events';
import type { Topic } from './channels.ts';

/** The first change is told at once. Those that follow within this time are told together, after it. */
const quietMs = (topic: Topic) => (topic === 'approvals' || topic === 'app' ? 15 : 200);

export class Topics extends EventEmitter<{ changed: [Topic] }> {
  readonly #quiet = new Map<Topic, { again: boolean }>();

  changed(topic: Topic): void {
    const quiet = this.#quiet.get(topic);
    if (quiet) {
      quiet.again = true;
      return;
    }
    const pause = { again: false };
    this.#quiet.set(topic, pause);
    setTimeout(() => {
      this.#quiet.delete(topic);
      if (pause.again) this.changed(topic);
    }, quietMs(topic));
    this.emit('changed', topic);
  }
}
