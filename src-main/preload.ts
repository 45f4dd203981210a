// All that the window can reach.
import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { AppEvent, Bridge } from './ipc/channels.ts';

const listeners = new Set<(event: AppEvent) => void>();
/** A menu command can arrive before the page has subscribed. */
const early: AppEvent[] = [];

ipcRenderer.on('event', (_, event: AppEvent) => {
  if (listeners.size === 0) early.push(event);
  for (const listener of listeners) listener(event);
});

const bridge: Bridge = {
  invoke: (channel, argument) => ipcRenderer.invoke('invoke', channel, argument),
  subscribe(listener) {
    listeners.add(listener);
    // Later, so that every part of the page that subscribes while it mounts gets them.
    queueMicrotask(() => {
      for (const event of early.splice(0)) for (const each of listeners) each(event);
    });
    return () => void listeners.delete(listener);
  },
  pathOf: (file) => webUtils.getPathForFile(file),
};
contextBridge.exposeInMainWorld('gatefold', bridge);
