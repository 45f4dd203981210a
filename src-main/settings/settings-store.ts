// The app's view of the settings file, of which it is the only writer.
import { existsSync, renameSync } from 'node:fs';
import * as z from 'zod';
import { GatefoldError } from '../../src-server/contract/errors.ts';
import { type Settings, settingsSchema } from '../../src-server/contract/settings.ts';
import { SettingsFile } from '../../src-server/home/settings-file.ts';
import type { Topics } from '../ipc/topics.ts';
import { watchPath } from '../watch-path.ts';

const defaults = settingsSchema.parse({ format: 1 });

export class SettingsStore {
  readonly #file: SettingsFile;
  readonly #topics: Topics;

  constructor(home: string, topics: Topics) {
    this.#file = new SettingsFile(home);
    this.#topics = topics;
    watchPath(this.#file.path, () => topics.changed('app'));
  }

  /** The defaults, with the cause, while the file cannot be read. */
  read(): { settings: Settings; error: string | null } {
    try {
      return { settings: this.#file.read(), error: null };
    } catch (error) {
      // The words before the cause are meant for a model.
      return { settings: defaults, error: (error as Error).message.replace(/^.*?Cause: /s, '') };
    }
  }

  get path(): string {
    return this.#file.path;
  }

  get current(): Settings {
    return this.read().settings;
  }

  /** Refuses while the file is unreadable, which keeps it from being overwritten unasked. */
  update(change: (settings: Settings) => Partial<Settings>): void {
    const settings = this.#file.read();
    const checked = settingsSchema.safeParse({ ...settings, ...change(settings) });
    if (!checked.success) throw new GatefoldError('INVALID_ARGUMENT', z.prettifyError(checked.error));
    this.#file.write(checked.data);
    this.#topics.changed('app');
  }

  reset(): void {
    const { path } = this;
    if (this.read().error === null) return;
    if (existsSync(path)) renameSync(path, `${path}.unreadable-${Date.now()}`);
    this.#file.write(defaults);
    this.#topics.changed('app');
  }
}
