// Where changes keep their state in the home folder. Light, since every server checks it at start.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const dayMs = 24 * 60 * 60 * 1000;

export const placesIn = (home: string) => ({
  journal: join(home, 'changes'),
  intent: join(home, 'changes', 'intent'),
  waiting: join(home, 'changes', 'waiting'),
  versions: join(home, 'versions'),
  locks: join(home, 'locks'),
  upkeep: join(home, 'last-upkeep'),
});

export function needsRecovery(home: string): boolean {
  const { intent, waiting } = placesIn(home);
  return (statSync(intent, { throwIfNoEntry: false })?.size ?? 0) > 0 || existsSync(waiting);
}

export function needsUpkeep(home: string): boolean {
  const last = statSync(placesIn(home).upkeep, { throwIfNoEntry: false });
  return last ? Math.abs(Date.now() - last.mtimeMs) > dayMs : existsSync(join(home, 'log'));
}
