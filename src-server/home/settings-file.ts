import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GatefoldError } from '../contract/errors.ts';
import { type Settings, settingsSchema } from '../contract/settings.ts';
import { privateFolder } from './home.ts';
import { replaceFile } from './replace-file.ts';

const absent = Buffer.from('{"format":1}');

export class SettingsFile {
  readonly path: string;
  readonly #home: string;
  #last: { bytes: Buffer; settings: Settings } | undefined;

  constructor(home: string) {
    this.#home = home;
    this.path = join(home, 'settings.json');
  }

  /** The settings as they are on disk now: the same object for as long as the file is unchanged. */
  read(): Settings {
    try {
      const bytes = lstatSync(this.path, { throwIfNoEntry: false }) ? readFileSync(this.path) : absent;
      if (!this.#last?.bytes.equals(bytes)) this.#last = { bytes, settings: parse(bytes) };
      return this.#last.settings;
    } catch (error) {
      throw new GatefoldError(
        'SETTINGS_UNREADABLE',
        `Gatefold's settings.json cannot be read, so nothing is allowed. Ask the user to open the Gatefold app or run "gatefold doctor". Cause: ${(error as Error).message}`,
      );
    }
  }

  /** Only the app writes settings. */
  write(settings: Settings): void {
    privateFolder(this.#home);
    replaceFile(this.path, `${JSON.stringify(settingsSchema.parse(settings), null, 2)}\n`);
  }
}

function parse(bytes: Buffer): Settings {
  const result = settingsSchema.safeParse(JSON.parse(new TextDecoder().decode(bytes)));
  if (result.success) return result.data;
  throw new Error(result.error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`).join('; '));
}
