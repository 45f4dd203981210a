import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve, sep } from 'node:path';
import type { Access, Settings } from '../contract/settings.ts';
import { SettingsFile } from '../home/settings-file.ts';
import { type Folder, nameFolders, realSpelling, tooWide } from './folders.ts';
import { NameRules } from './name-rules.ts';
import { Policy } from './policy.ts';
import { unreachablePaths } from './unreachable.ts';

export interface SandboxOptions {
  home: string;
  /** Absolute. Without them, the settings' folders are served. */
  folders?: string[] | undefined;
  access?: Access | undefined;
  /** Files that the server itself depends on, such as its variables or its TLS key. */
  secrets?: string[];
}

/** How long the targets of links among the closed paths are remembered. Settings and folders never are. */
const linkMemoryMs = 1000;

const bothSpellings = (path: string) => [...new Set([path, realSpelling(path)])];

function realFolder(path: string): string | undefined {
  try {
    // The last separator makes this fail for a file.
    return realpathSync.native(path + sep);
  } catch {
    return undefined;
  }
}

export class Sandbox {
  readonly #options: SandboxOptions;
  readonly #settings: SettingsFile;
  #last: { policy: Policy; hiddenRules: NameRules; places: string; time: number } | undefined;

  constructor(options: SandboxOptions) {
    this.#options = options;
    this.#settings = new SettingsFile(options.home);
  }

  /** The policy by the settings and folders as they are now. Throws if the settings are unreadable. */
  current(): Policy {
    const settings = this.#settings.read();
    const given = [...(this.#options.folders ?? []), ...settings.folders.map(({ path }) => path)];
    const reals = new Map(given.map((path) => [path, realFolder(path)]));
    const places = [...reals.values()].join('\0');
    const last = this.#last?.policy.settings === settings ? this.#last : undefined;
    const time = performance.now();
    if (last?.places === places && time - last.time < linkMemoryMs) return last.policy;
    const hiddenRules = last?.hiddenRules ?? new NameRules(settings.hiddenPatterns);
    this.#last = { policy: this.#build(settings, reals, hiddenRules), hiddenRules, places, time };
    return this.#last.policy;
  }

  #build(settings: Settings, reals: Map<string, string | undefined>, hiddenRules: NameRules): Policy {
    const { home, folders: named, access, secrets = [] } = this.#options;
    const userHome = realSpelling(homedir());
    const locate = (folders: { path: string; access: Access }[]): Folder[] =>
      nameFolders(
        folders.map(({ path, access: level }) => ({
          path: resolve(path),
          real: reals.get(path) ?? realSpelling(resolve(path)),
          access: level,
          offline: reals.get(path) === undefined,
        })),
      ).filter(({ real }) => !tooWide(real, userHome));
    const settingsFolders = locate(settings.folders.filter(({ path }) => isAbsolute(path)));
    const served = named?.map((path) => ({ path, access: access ?? 'auto' }));
    return new Policy({
      settings,
      folders: served
        ? locate(served)
        : settingsFolders.map((folder) => ({ ...folder, access: access ?? folder.access })),
      settingsFolders,
      hiddenRules,
      hiddenPaths: settings.folders.flatMap(({ path, hidden }) =>
        hidden.flatMap((name) => bothSpellings(join(realSpelling(path), name))),
      ),
      unreachablePaths: [...unreachablePaths(home), ...secrets].flatMap(bothSpellings),
    });
  }
}
