import { expect, test } from 'vitest';
import { channels } from '../../src-main/ipc/channels.ts';
import { noChoices, startOf, toFilter } from './filter.ts';

test('with nothing chosen, nothing is filtered', () => {
  expect(toFilter({ ...noChoices, search: '  ', period: 'custom' })).toEqual({});
});

test('today starts at local midnight', () => {
  expect(startOf('today', '', new Date(2027, 2, 5, 0, 30))).toBe(new Date(2027, 2, 5).toISOString());
});

test('a chosen span is in local time, and takes in the whole of its last minute', () => {
  const filter = toFilter({
    ...noChoices,
    period: 'custom',
    from: '2027-03-05T09:00',
    to: '2027-03-05T09:30',
  });
  expect(filter).toEqual({
    since: new Date(2027, 2, 5, 9).toISOString(),
    until: new Date(2027, 2, 5, 9, 30, 59, 999).toISOString(),
  });
  expect(channels['activity:page'].schema.safeParse({ filter }).success).toBe(true);
});
