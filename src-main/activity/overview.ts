import type { Overview } from '../ipc/views.ts';
import { type Database, slotMs } from './database.ts';

const listedPaths = 100;
const hourMs = 60 * 60_000;

/** The start of each bucket and the end of the last, by the local clock. */
function edgesOf(days: number, now: Date): number[] {
  if (days === 1) {
    const hour = now.getTime() - (now.getMinutes() * 60 + now.getSeconds()) * 1000 - now.getMilliseconds();
    return Array.from({ length: 25 }, (_, place) => hour + (place - 23) * hourMs);
  }
  return Array.from({ length: days + 1 }, (_, place) => midnight(now, place + 1 - days));
}

const midnight = (now: Date, daysOn = 0) =>
  new Date(now.getFullYear(), now.getMonth(), now.getDate() + daysOn).getTime();

export function overviewOf(database: Database, days: number): Overview {
  const now = new Date();
  const edges = edgesOf(days, now);
  const buckets = edges.slice(0, -1).map((start, place) => ({
    start: new Date(start).toISOString(),
    ...(database.get(
      `SELECT total(reads) AS reads, total(changes) AS changes, total(denials) AS denials
       FROM counts WHERE slot >= ? AND slot < ?`,
      start / slotMs,
      (edges[place + 1] ?? start) / slotMs,
    ) as { reads: number; changes: number; denials: number }),
  }));

  function touched(client: string, effect: string): [paths: string[], count: number] {
    const today =
      'FROM touched WHERE who = (SELECT id FROM doers WHERE client = ? AND effect = ?) AND last >= ?';
    const values = [client, effect, midnight(now)];
    const newest = database.all<{ path: string }>(
      `SELECT path ${today} ORDER BY last DESC LIMIT ${listedPaths}`,
      ...values,
    );
    const all = database.get<{ count: number }>(`SELECT count(*) AS count ${today}`, ...values);
    return [newest.map(({ path }) => path), all?.count ?? 0];
  }

  const today = database
    .all<{ client: string }>('SELECT DISTINCT client FROM doers')
    .flatMap(({ client }) => {
      const [read, readCount] = touched(client, 'read');
      const [changed, changedCount] = touched(client, 'change');
      return readCount + changedCount > 0 ? [{ client, read, readCount, changed, changedCount }] : [];
    });
  return { buckets, today };
}
