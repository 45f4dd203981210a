// The app's one window. Closing only hides it, so that the next card appears at once.
import { join } from 'node:path';
import { app, BrowserWindow, dialog, type IpcMainInvokeEvent, nativeTheme } from 'electron';
import type { AppEvent, Topic } from '../ipc/channels.ts';
import { asFailure } from '../ipc/failure.ts';
import { preloadScript, rendererFolder } from '../places.ts';
import { pageOrigin } from './page.ts';
import { savedPlacement, savePlacement } from './placement.ts';

export class MainWindow {
  readonly native: BrowserWindow;
  #loaded: Promise<void>;
  #maximizeWhenShown: boolean;
  readonly #untold = new Set<Topic>();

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
    native.on('show', () => this.#catchUp()).on('restore', () => this.#catchUp());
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

  /** While the window is closed, a busy client must not keep its page asking and drawing. */
  tell(topic: Topic): void {
    if (topic === 'approvals' || topic === 'app' || this.native.isVisible())
      this.#send({ kind: 'changed', topic });
    else this.#untold.add(topic);
  }

  #catchUp(): void {
    for (const topic of this.#untold) this.#send({ kind: 'changed', topic });
    this.#untold.clear();
  }

  #send(event: AppEvent): void {
    // A page that is still loading may have asked already, or may not listen yet.
    void this.#loaded.then(() => this.native.webContents.send('event', event));
  }

  /** For when the user asked for the window. */
  open(event?: AppEvent): void {
    if (this.native.isMinimized()) this.native.restore();
    this.#restoreSize();
    this.native.show();
    if (event) this.#send(event);
  }

  /**
   * For when the user did not ask: the keyboard stays with the program that has it. On Linux a minimised window
   * only flashes, as restoring it would take the keyboard.
   */
  drawAttention(): void {
    if (this.native.isFocused()) return;
    if (!this.native.isVisible() || this.native.isMinimized()) this.native.showInactive();
    this.native.moveTop();
    this.native.flashFrame(true);
  }

  /** For failures of what the page did not ask for. */
  showFailure(message: string, error: unknown): void {
    this.open();
    void dialog.showMessageBox(this.native, { type: 'error', message, detail: asFailure(error).message });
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
