// From a path as it was asked to a folder and the names below it, by spelling alone.
import { GatefoldError } from '../contract/errors.ts';
import { expandHome, type Folder } from './folders.ts';
import { fold, quote } from './path-rules.ts';
import { type Policy, refusal } from './policy.ts';

export interface Location {
  folder: Folder;
  names: string[];
  /** Tidied, and still relative if it was asked so: empty for the only folder. */
  spelled: string;
}

export function requireFolders(policy: Policy): void {
  if (policy.folders.length > 0) return;
  throw new GatefoldError(
    'NO_FOLDERS',
    'No folder is allowed yet. Ask the user to click "Add folder" in the Gatefold app, or to start the server as "gatefold serve FOLDER".',
  );
}

/** The innermost folder that an absolute path is spelled in, by either of the folder's spellings. */
export function locateAbsolute(policy: Policy, absolute: string): Location | undefined {
  let best: (Location & { exact: boolean }) | undefined;
  for (const folder of policy.folders) {
    for (const start of folder.path === folder.real ? [folder.real] : [folder.real, folder.path]) {
      const names = policy.rules.namesBelow(start, absolute);
      if (!names) continue;
      const exact = policy.rules.contains(start, absolute);
      if (!best || (exact === best.exact ? names.length < best.names.length : exact)) {
        best = { folder, names, spelled: absolute, exact };
      }
    }
  }
  return best;
}

function locateRelative(policy: Policy, tidy: string, asked: string): Location | undefined {
  const names = policy.rules.names(tidy);
  const spelled = (names[0] === '~' ? './' : '') + names.join('/');
  const [only, second] = policy.roots;
  if (only && !second) {
    if (names[0] !== '..') return { folder: only, names, spelled };
    return locateAbsolute(policy, policy.rules.path.resolve(only.path, tidy));
  }
  if (names[0] === '..') return undefined;
  const folder = policy.roots.find((root) => fold(root.name) === fold(names[0] ?? ''));
  if (folder) return { folder, names: names.slice(1), spelled };
  const spellings = policy.roots.map((root) => quote([root.name, ...names].join('/')));
  throw new GatefoldError(
    'AMBIGUOUS_PATH',
    `There are several folders, so ${quote(asked)} must be absolute or start with a folder's name: ${spellings.join(' or ')}.`,
  );
}

export function locate(policy: Policy, asked: string, backslashSeparates = true): Location {
  requireFolders(policy);
  if (asked.length > 4096 || asked.includes('\0') || !asked.isWellFormed()) {
    throw new GatefoldError(
      'INVALID_PATH',
      `${quote(asked)} is over 4,096 characters, or holds one that no name can have.`,
    );
  }
  const { rules } = policy;
  const foreignDrive = rules.platform !== 'win32' && /^[a-z]:[\\/]/i.test(asked);
  const tidy = rules.path.normalize(expandHome(backslashSeparates ? asked.replaceAll('\\', '/') : asked));
  const location = rules.path.isAbsolute(tidy)
    ? locateAbsolute(policy, tidy)
    : locateRelative(policy, tidy, asked);
  if (!location || foreignDrive) throw refusal({ kind: 'outside' }, asked);
  for (const name of location.names) rules.checkName(name);
  return location;
}

/** The absolute path that an asked one spells, with no link followed. For showing, never for opening. */
export function placeOnPaper(policy: Policy, asked: string): string {
  const { folder, names } = locate(policy, asked);
  return policy.rules.path.join(folder.real, ...names);
}

/** How a path below an asked one is spelled in an answer. */
export function spellBelow(spelled: string, below: string): string {
  if (spelled === '') return /^~($|\/)/.test(below) ? `./${below}` : below;
  const native = process.platform === 'win32' && spelled.includes('\\');
  const joined = /[\\/]$/.test(spelled) ? spelled + below : `${spelled}/${below}`;
  return native ? joined.replaceAll('/', '\\') : joined;
}
