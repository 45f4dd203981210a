import { GatefoldError } from '../contract/errors.ts';
import { accessLevels, type Settings, type Verdict } from '../contract/settings.ts';
import type { Folder } from './folders.ts';
import { guardedRules } from './guarded.ts';
import type { NameRules } from './name-rules.ts';
import { fold, type PathRules, paths, quote } from './path-rules.ts';
import { isWorkName } from './unreachable.ts';

export interface PolicyParts {
  settings: Settings;
  /** What this server serves. */
  folders: Folder[];
  /** The settings' folders, which narrow the served ones wherever they cover them. */
  settingsFolders: Folder[];
  hiddenRules: NameRules;
  hiddenPaths: string[];
  unreachablePaths: string[];
  rules?: PathRules;
}

export type Closed = Extract<Verdict, { kind: 'hidden' | 'unreachable' }>;
export type Open = Extract<Verdict, { kind: 'open' }>;

export function refusal(verdict: Exclude<Verdict, Open>, asked: string): GatefoldError {
  if (verdict.kind === 'outside') {
    return new GatefoldError(
      'OUTSIDE',
      `Access denied - path outside allowed directories: ${quote(asked)}. Call list_allowed_directories to see them.`,
    );
  }
  return new GatefoldError(
    'HIDDEN',
    `Access denied - ${quote(asked)} is hidden by a rule. Do not look for another way to it.`,
  );
}

/** The rules in force for one call. It judges real paths, and never touches the disk. */
export class Policy {
  readonly settings: Settings;
  readonly folders: Folder[];
  /** The folders that lie in no other. */
  readonly roots: Folder[];
  readonly rules: PathRules;
  readonly #settingsFolders: Folder[];
  readonly #hiddenRules: NameRules;
  readonly #closed: { path: string; parent: string; name: string; verdict: Closed }[];

  constructor({
    settings,
    folders,
    settingsFolders,
    hiddenRules,
    hiddenPaths,
    unreachablePaths,
    rules = paths,
  }: PolicyParts) {
    this.settings = settings;
    this.folders = folders;
    this.rules = rules;
    this.roots = folders.filter((folder, index) =>
      folders.every((other, at) =>
        other.real === folder.real ? at >= index : !rules.contains(other.real, folder.real),
      ),
    );
    this.#settingsFolders = settingsFolders;
    this.#hiddenRules = hiddenRules;
    const close = (spelled: string, verdict: Closed) => {
      const path = fold(spelled);
      return { path, parent: rules.path.dirname(path), name: rules.path.basename(path), verdict };
    };
    this.#closed = [
      ...unreachablePaths.map((path) => close(path, { kind: 'unreachable' })),
      ...hiddenPaths.map((path) => close(path, { kind: 'hidden', rule: path })),
    ].filter(({ path }) =>
      folders.some(({ real }) => rules.contains(fold(real), path) || rules.contains(path, fold(real))),
    );
  }

  rootOf(real: string): Folder | undefined {
    return this.roots.find((root) => this.rules.contains(root.real, real));
  }

  closed(real: string): Closed | undefined {
    if (this.#closed.length > 0) {
      const folded = fold(real);
      const listed = this.#closed.find(({ path }) => this.rules.contains(path, folded));
      if (listed) return listed.verdict;
    }
    if (/\.gatefold-/i.test(real) && this.rules.names(real).some(isWorkName)) return { kind: 'unreachable' };
    const rule = this.#hiddenRules.match(real);
    return rule === undefined ? undefined : { kind: 'hidden', rule };
  }

  /** For a folder that is itself open: a quick test of whether a name in it is hidden or unreachable. */
  closedIn(folder: string): (name: string) => boolean {
    const parent = this.#closed.length > 0 ? fold(folder) : '';
    const listed = this.#closed.filter((each) => each.parent === parent);
    return (name) =>
      this.#hiddenRules.matchEntry(folder, name) !== undefined ||
      isWorkName(name) ||
      listed.some((each) => each.name === fold(name));
  }

  judge(real: string): Verdict {
    if (!this.rootOf(real)) return { kind: 'outside' };
    return this.closed(real) ?? this.levelAt(real);
  }

  /** The level at a path that lies in a folder, were it not hidden. */
  levelAt(real: string): Open {
    const fromSettings = this.#deciding(this.#settingsFolders, real);
    const deciding = [...fromSettings, ...this.#deciding(this.folders, real)];
    const strictest = deciding.reduce((one, other) =>
      accessLevels.indexOf(other.access) < accessLevels.indexOf(one.access) ? other : one,
    );
    return {
      kind: 'open',
      folder: strictest.path,
      access: strictest.access,
      asks: deciding.some(({ access }) => access === 'ask'),
      inSettings: fromSettings.length > 0,
      guardedBy: guardedRules.match(real),
    };
  }

  /** Whether moving or removing this entry would take an allowed folder with it. */
  holdsFolder(real: string): boolean {
    const folded = fold(real);
    return [...this.folders, ...this.#settingsFolders].some((folder) =>
      [folder.real, folder.path].some((path) => this.rules.contains(folded, fold(path))),
    );
  }

  /** The innermost folder, and any deeper one that a drive which ignores case would also put the path in. */
  #deciding(folders: Folder[], real: string): Folder[] {
    const folded = fold(real);
    const around = folders.filter((folder) => this.rules.contains(fold(folder.real), folded));
    const exact = around.filter((folder) => this.rules.contains(folder.real, real));
    const depth = Math.max(0, ...exact.map((folder) => folder.real.length));
    return around.filter(
      (folder) => folder.real.length > depth || (folder.real.length === depth && exact.includes(folder)),
    );
  }
}
