// From a path as it was asked to the one real path that policy judges and handles open.
import { asGatefoldError, GatefoldError } from '../contract/errors.ts';
import { type Location, locate, requireFolders } from './locate.ts';
import { disk, type Found, type Lookup } from './lookup.ts';
import { isAscii, quote } from './path-rules.ts';
import { type Policy, refusal } from './policy.ts';

export interface Place {
  /** In a folder, not hidden, and with no link in it. */
  real: string;
  /** For answers. */
  spelled: string;
  /** Undefined when nothing is there. */
  kind: Found['kind'] | undefined;
  /** The links that were followed to get there. */
  links: string[];
}

export interface ResolveOptions {
  lookup?: Lookup;
  /** Stop at a link in the last name, to act on the link itself. */
  keepLink?: boolean;
}

const mostLinks = 40;
const showSpelling = (name: string) =>
  quote(name).replace(
    /[^ -~]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

function findName(
  policy: Policy,
  lookup: Lookup,
  folder: string,
  name: string,
  asked: string,
): Found | undefined {
  const closed = policy.closedIn(folder);
  if (closed(name)) throw refusal({ kind: 'unreachable' }, asked);
  const exact = lookup.find(folder, name);
  if (exact || (isAscii(name) && !name.includes(' '))) return exact;
  const [first, ...others] = lookup.alike(folder, name).filter((each) => !closed(each));
  if (first === undefined) return undefined;
  if (others.length === 0) return lookup.find(folder, first);
  throw new GatefoldError(
    'AMBIGUOUS_PATH',
    `Several names look like ${quote(name)}. Use one exactly: ${[first, ...others].map(showSpelling).join(', ')}.`,
  );
}

/** A link may pass through the outside on its way back in. Whatever goes wrong there gets one answer. */
function findOutside(folder: string, name: string, asked: string): Found {
  let found;
  try {
    found = disk.find(folder, name);
  } catch {
    // The cause would tell what lies outside.
  }
  if (found?.kind === 'folder' || found?.kind === 'link') return found;
  throw refusal({ kind: 'outside' }, asked);
}

function follow(
  policy: Policy,
  { folder, names, spelled }: Location,
  asked: string,
  options: ResolveOptions,
): Place {
  const { rules } = policy;
  if (folder.offline) {
    throw new GatefoldError(
      'OFFLINE',
      `The folder ${quote(folder.name)} is offline: it was moved, or its drive is not connected. Ask the user to bring it back.`,
    );
  }
  const place: Place = { real: folder.real, spelled, kind: 'folder', links: [] };
  const pending = names.toReversed();
  let inside = true;
  try {
    for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
      if (place.kind === undefined && name !== '..') {
        place.real = rules.child(place.real, name);
        continue;
      }
      if (place.kind !== 'folder') throw asGatefoldError({ code: 'ENOTDIR' }, quote(asked));
      if (name === '..') {
        place.real = rules.path.dirname(place.real);
        continue;
      }
      inside = place.links.length === 0 || policy.rootOf(place.real) !== undefined;
      const found: Found | undefined = inside
        ? findName(policy, options.lookup ?? disk, place.real, name, asked)
        : findOutside(place.real, name, asked);
      const next = rules.child(place.real, found?.name ?? name);
      if (found?.target === undefined || (options.keepLink && pending.length === 0)) {
        place.real = next;
        place.kind = found?.kind;
        continue;
      }
      if (place.links.push(next) > mostLinks) {
        throw inside
          ? new GatefoldError('INVALID_PATH', `${quote(asked)} is a loop of links.`)
          : refusal({ kind: 'outside' }, asked);
      }
      const { root } = rules.path.parse(found.target);
      // Merely looking at another machine's share hands it the user's credentials.
      if (/^[\\/]{2}/.test(root) && !policy.rootOf(found.target)) throw refusal({ kind: 'outside' }, asked);
      if (root !== '') place.real = root;
      pending.push(...rules.names(found.target.slice(root.length)).toReversed());
    }
  } catch (error) {
    throw asGatefoldError(
      policy.closed(place.real) ? refusal({ kind: 'unreachable' }, asked) : error,
      quote(asked),
    );
  }
  if (!policy.rootOf(place.real)) throw refusal({ kind: 'outside' }, asked);
  const closed = policy.closed(place.real);
  if (closed) throw refusal(closed, asked);
  return place;
}

export function resolvePath(policy: Policy, asked: string, options: ResolveOptions = {}): Place {
  if (policy.rules.platform !== 'win32' && asked.includes('\\')) {
    // Here a backslash can be part of a name, and a listed name must be usable.
    try {
      const literal = follow(policy, locate(policy, asked, false), asked, options);
      if (literal.kind) return literal;
    } catch {
      // Then it is a separator.
    }
  }
  return follow(policy, locate(policy, asked), asked, options);
}

export function resolveExisting(policy: Policy, asked: string, options?: ResolveOptions): Place {
  const place = resolvePath(policy, asked, options);
  if (place.kind === undefined) throw asGatefoldError({ code: 'ENOENT' }, quote(asked));
  return place;
}

/** Whether a path stands for all the folders at once. */
export const meansAllFolders = (policy: Policy, asked = ''): boolean =>
  policy.roots.length > 1 && /^(\.[\\/]?)?$/.test(asked);

/** Where a search starts: the asked path or, with none, every folder that is online. */
export function resolveStarts(policy: Policy, asked = ''): Place[] {
  requireFolders(policy);
  if (!meansAllFolders(policy, asked)) return [resolveExisting(policy, asked)];
  return policy.roots
    .filter((root) => !root.offline && !policy.closed(root.real))
    .map((root) => resolveExisting(policy, root.name));
}
