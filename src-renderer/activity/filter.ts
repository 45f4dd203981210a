import type { ActivityFilter } from '../../src-main/ipc/channels.ts';
import type { Outcome } from '../../src-server/contract/log.ts';

export const periods = ['any', 'hour', 'today', 'week', 'month', 'custom'] as const;
export type Period = (typeof periods)[number];

/** The filter as its controls hold it: an empty string is "any", and times are local. */
export interface Choices {
  search: string;
  client: string;
  tool: string;
  outcome: Outcome | '';
  folder: string;
  period: Period;
  from: string;
  to: string;
}

export const noChoices: Choices = {
  search: '',
  client: '',
  tool: '',
  outcome: '',
  folder: '',
  period: 'any',
  from: '',
  to: '',
};

const hour = 3_600_000;

/** `typed` is the value of a date-and-time field, which may be empty or beyond the year 9999. */
export function startOf(period: Period, typed: string, now = new Date()): string | undefined {
  const start = {
    any: NaN,
    hour: now.getTime() - hour,
    today: new Date(now).setHours(0, 0, 0, 0),
    week: now.getTime() - 7 * 24 * hour,
    month: now.getTime() - 30 * 24 * hour,
    custom: Date.parse(typed),
  }[period];
  return Number.isNaN(start) ? undefined : new Date(start).toISOString();
}

export function toFilter({
  search,
  client,
  tool,
  outcome,
  folder,
  period,
  from,
  to,
}: Choices): ActivityFilter {
  return {
    search: search.trim() || undefined,
    client: client || undefined,
    tool: tool || undefined,
    outcome: outcome || undefined,
    folder: folder || undefined,
    since: startOf(period, from),
    // The field names a minute, and people mean all of it.
    until: period === 'custom' && to ? startOf('custom', `${to}:59.999`) : undefined,
  };
}
