import type { Dirent } from 'node:fs';
import { GatefoldError } from '../contract/errors.ts';
import { FolderHandle } from './folder-handle.ts';
import { type FolderView, viewFolder } from './folder-view.ts';
import type { Pace } from './pace.ts';
import { paths } from './path-rules.ts';
import type { Policy } from './policy.ts';
import { type Place, resolvePath } from './resolve.ts';

export interface WalkEnd {
  /** False if the walk was cancelled or ran out of time. */
  complete: boolean;
  /** Folders that could not be opened. */
  unreadable: number;
}

/** A listing that takes this long, beyond what its length explains, shows a slow drive. */
const slowMs = 40;
const trustAfter = 100;
/** By allowed folder: how many quick listings it must still give before the main thread waits on it again. */
const slowListings = new Map<string | undefined, number>();

/** Where a listed link leads: to a place, to something hidden, or nowhere that may be known. */
export function linkTarget(policy: Policy, folder: string, name: string): Place | 'hidden' | undefined {
  try {
    return resolvePath(policy, paths.child(folder, name));
  } catch (error) {
    return error instanceof GatefoldError && error.code === 'HIDDEN' ? 'hidden' : undefined;
  }
}

function visible(policy: Policy, folder: string, entries: Dirent[]): Dirent[] {
  const closed = policy.closedIn(folder);
  const shown = entries.filter(
    (entry) =>
      !closed(entry.name) && !(entry.isSymbolicLink() && linkTarget(policy, folder, entry.name) === 'hidden'),
  );
  // Other systems' listings come sorted.
  return process.platform === 'win32' ? shown.sort((one, other) => (one.name < other.name ? -1 : 1)) : shown;
}

type Listing = [FolderView, Dirent[]];

function listNow(real: string): Listing {
  const held = viewFolder(real);
  try {
    return [held, held.list()];
  } catch (error) {
    held.close();
    throw error;
  }
}

/** Lists off the main thread, and gives up when the time does. */
function listSlowly(real: string, pace: Pace): Promise<Listing | undefined> {
  return new Promise((resolve, reject) => {
    let late = false;
    const timer = setTimeout(
      () => {
        late = true;
        resolve(undefined);
      },
      Math.min(pace.remainingMs, 2 ** 30),
    );
    FolderHandle.openSlow(real)
      .then(async (held) => {
        const entries = await held.listSlow().catch(reject);
        if (entries && !late) resolve([held, entries]);
        else held.close();
      }, reject)
      .finally(() => clearTimeout(timer));
  });
}

/**
 * Visits folders breadth first, never through a link, with their visible entries sorted by name.
 * `visit` calls `enter` for each subfolder that it wants. A start that cannot be listed throws.
 */
export async function walk<Stop extends { real: string }>(
  policy: Policy,
  start: Stop,
  pace: Pace,
  visit: (
    stop: Stop,
    entries: Dirent[],
    enter: (next: Stop) => void,
    held: FolderView,
  ) => void | 'stop' | Promise<void>,
): Promise<WalkEnd> {
  const root = policy.rootOf(start.real)?.real;
  let unreadable = 0;
  for (let level = [start]; level.length > 0;) {
    const next: Stop[] = [];
    const enter = (stop: Stop) => void next.push(stop);
    for (const stop of level) {
      const slow = (slowListings.get(root) ?? 0) > 0;
      if (slow || pace.due) {
        await pace.rest();
        if (pace.over) return { complete: false, unreadable };
      }
      let listing;
      const began = performance.now();
      try {
        listing = slow ? await listSlowly(stop.real, pace) : listNow(stop.real);
      } catch (error) {
        if (stop === start) throw error;
        unreadable++;
        continue;
      }
      if (!listing) return { complete: false, unreadable };
      const [held, entries] = listing;
      if (performance.now() - began > slowMs + entries.length / 200) slowListings.set(root, trustAfter);
      else if (slow) slowListings.set(root, (slowListings.get(root) ?? 1) - 1);
      try {
        const visiting = visit(stop, visible(policy, stop.real, entries), enter, held);
        if (visiting === 'stop') return { complete: true, unreadable };
        if (visiting) await visiting;
      } finally {
        held.close();
      }
    }
    level = next;
  }
  return { complete: true, unreadable };
}

/** The visible entries of one folder, sorted by name. */
export async function listFolder<T>(
  policy: Policy,
  real: string,
  pace: Pace,
  use: (entries: Dirent[], held: FolderView) => Promise<T>,
): Promise<T> {
  const results: T[] = [];
  await walk(
    policy,
    { real },
    pace,
    async (_stop, entries, _enter, held) => void results.push(await use(entries, held)),
  );
  if (results.length === 0)
    throw new GatefoldError('LIMIT', 'The folder did not answer in time. Its drive may be slow or gone.');
  return results[0] as T;
}
