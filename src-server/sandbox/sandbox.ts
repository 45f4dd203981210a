import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import type { Access, Settings } from '../contract/settings.ts';
import { SettingsFile } from '../home/settings-file.ts';
import { FolderProbe, type Whereabouts } from './folder-probe.ts';
import { nameFolders, realSpelling, tooWide } from './folders.ts';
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

type Found = Whereabouts & { path: string; access: Access; hidden?: string[] };

/** How long the targets of links among the closed paths are remembered. Settings and folders never are. */
const linkMemoryMs = 1000;

const bothSpellings = (path: string) => [...new Set([path, realSpelling(path)])];

export class Sandbox {
  readonly #options: SandboxOptions;
  readonly #settings: SettingsFile;
  readonly #probe = new FolderProbe();
  #last: { policy: Policy; hiddenRules: NameRules; places: string; time: number } | undefined;

  constructor(options: SandboxOptions) {
    this.#options = options;
    this.#settings = new SettingsFile(options.home);
  }

  /** The policy by the settings and folders as they are now. Throws if the settings are unreadable. */
  current(): Policy {
    const { folders, access } = this.#options;
    const settings = this.#settings.read();
    const listed = settings.folders
      .filter(({ path }) => isAbsolute(path))
      .map((folder): Found => ({ ...folder, path: resolve(folder.path), ...this.#probe.find(folder.path) }));
    const served =
      folders?.map((path): Found => ({ path, access: access ?? 'auto', ...this.#probe.find(path) })) ??
      listed.map((folder) => ({ ...folder, access: access ?? folder.access }));
    const places = [...listed, ...served].map(({ real, offline }) => `${offline} ${real}`).join('\0');
    const last = this.#last?.policy.settings === settings ? this.#last : undefined;
    const time = performance.now();
    if (last?.places === places && time - last.time < linkMemoryMs) return last.policy;
    const hiddenRules = last?.hiddenRules ?? new NameRules(settings.hiddenPatterns);
    this.#last = { policy: this.#build(settings, listed, served, hiddenRules), hiddenRules, places, time };
    return this.#last.policy;
  }

  #build(settings: Settings, listed: Found[], served: Found[], hiddenRules: NameRules): Policy {
    const { home, secrets = [] } = this.#options;
    const userHome = realSpelling(homedir());
    return new Policy({
      settings,
      folders: nameFolders(served).filter(({ real }) => !tooWide(real, userHome)),
      settingsFolders: nameFolders(listed),
      hiddenRules,
      hiddenPaths: listed.flatMap(({ real, offline, hidden = [] }) =>
        hidden.flatMap((name) => (offline ? join(real, name) : bothSpellings(join(real, name)))),
      ),
      unreachablePaths: [...unreachablePaths(home), ...secrets].flatMap(bothSpellings),
    });
  }
}
