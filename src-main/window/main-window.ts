// The app's one window. Closing only hides it, so that the next card appears at once.
import { join } from 'node:path';
import { app, BrowserWindow, type IpcMainInvokeEvent, nativeTheme } from 'electron';
import type { AppEvent } from '../ipc/channels.ts';
import { preloadScript, rendererFolder } from '../places.ts';
import { pageOrigin } from './page.ts';
import { savedPlacement, savePlacement } from './placement.ts';

export class MainWindow {
  readonly native: BrowserWindow;
  #loaded: Promise<void>;
  #maximizeWhenShown: boolean;

  constructor() {
    const placement = savedPlacement();
    this.#maximizeWhenShown = placement?.maximized ?? false;
    const native = new BrowserWindow({
      title: 'Gatefold',
      width: 1120,
      height: 760,
      ...placement?.bounds,
      minWidth: 800,
      minHeight: 560,
      show: false,
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#141917' : '#f7f5f0',
      // Elsewhere the program itself carries the icon.
      ...(process.platform === 'linux' && { icon: join(rendererFolder, 'icon.png') }),
      webPreferences: {
        preload: preloadScript,
        sandbox: true,
        contextIsolation: true,
        nodeIntegration: false,
        spellcheck: false,
        devTools: !app.isPackaged,
      },
    });
    this.native = native;
    this.#loaded = this.#load();

    native.on('close', (event) => {
      event.preventDefault();
      this.remember();
      if (!native.isFullScreen()) return native.hide();
      // Hidden in full screen, it would leave a black screen behind on macOS.
      native.once('leave-full-screen', () => native.hide()).setFullScreen(false);
    });
    native.on('focus', () => native.flashFrame(false));
    native.webContents.on('render-process-gone', (_, { reason }) => {
      if (reason === 'clean-exit' || reason === 'launch-failed') return;
      setTimeout(() => (this.#loaded = this.#load()), 500);
    });
  }

  get loaded(): Promise<void> {
    return this.#loaded;
  }

  isOurPage({ sender, senderFrame }: IpcMainInvokeEvent): boolean {
    const { webContents } = this.native;
    return (
      sender === webContents && senderFrame === webContents.mainFrame && senderFrame.origin === pageOrigin
    );
  }

  send(event: AppEvent): void {
    const deliver = () => {
      if (!this.native.isDestroyed()) this.native.webContents.send('event', event);
    };
    // A page that is still loading may have asked already, or may not listen yet.
    void this.#loaded.then(deliver);
  }

  /** For when the user asked for the window. */
  open(event?: AppEvent): void {
    if (this.native.isMinimized()) this.native.restore();
    this.#restoreSize();
    this.native.show();
    if (event) this.send(event);
  }

  /** For when the user did not ask: the keyboard stays with the program that has it. */
  drawAttention(): void {
    if (this.native.isFocused()) return;
    if (!this.native.isVisible() || this.native.isMinimized()) this.native.showInactive();
    this.native.moveTop();
    this.native.flashFrame(true);
  }

  remember(): void {
    if (this.native.isVisible() && !this.#maximizeWhenShown) savePlacement(this.native);
  }

  #restoreSize(): void {
    if (this.#maximizeWhenShown) this.native.maximize();
    this.#maximizeWhenShown = false;
  }

  #load(): Promise<void> {
    return this.native.loadURL(`${pageOrigin}/index.html`).catch(console.error);
  }
}
