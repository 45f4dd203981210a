// A user's computer in a temporary folder: a home folder, Gatefold's home in it, and a folder of documents.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const claudeFolders = {
  darwin: 'Library/Application Support/Claude',
  win32: 'AppData/Roaming/Claude',
  linux: '.config/Claude',
};

export class World {
  readonly userHome = realpathSync(mkdtempSync(join(tmpdir(), 'gatefold-e2e-')));
  readonly home = join(this.userHome, '.gatefold');
  readonly folder = join(this.userHome, 'My documents');
  readonly claudeConfig = join(this.userHome, claudeFolders[process.platform], 'claude_desktop_config.json');
  /** What makes a program take `userHome` for the user's own. */
  readonly homeVariables = {
    HOME: this.userHome,
    USERPROFILE: this.userHome,
    APPDATA: join(this.userHome, 'AppData', 'Roaming'),
    LOCALAPPDATA: join(this.userHome, 'AppData', 'Local'),
  };
  readonly #endings: (() => unknown)[] = [];

  constructor() {
    mkdirSync(this.folder);
    mkdirSync(dirname(this.claudeConfig), { recursive: true });
  }

  /** A path in the folder of documents. */
  path(name: string): string {
    return join(this.folder, name);
  }

  write(name: string, content: string | Uint8Array): string {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
    return this.path(name);
  }

  /** Null where there is no such file. */
  read(name: string): string | null {
    return existsSync(this.path(name)) ? readFileSync(this.path(name), 'utf8') : null;
  }

  /** The settings of someone who is past the first run, with the folder added. */
  settle(settings: object = {}, access = 'ask'): void {
    mkdirSync(this.home, { recursive: true, mode: 0o700 });
    const folders = [{ path: this.folder, access }];
    writeFileSync(
      join(this.home, 'settings.json'),
      JSON.stringify({ format: 1, welcomed: true, folders, ...settings }),
    );
  }

  settings() {
    return JSON.parse(readFileSync(join(this.home, 'settings.json'), 'utf8'));
  }

  /** Endings run last first. */
  onEnd(ending: () => unknown): void {
    this.#endings.unshift(ending);
  }

  async end(): Promise<void> {
    for (const ending of this.#endings) await ending();
    rmSync(this.userHome, { recursive: true, force: true, maxRetries: 10 });
  }
}
