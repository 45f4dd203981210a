import type { AppEvent } from '../ipc/channels.ts';

/** What the tray and the menus can do. */
export interface Commands {
  open(event?: AppEvent): void;
  setPaused(paused: boolean): void;
  quit(): void;
}
