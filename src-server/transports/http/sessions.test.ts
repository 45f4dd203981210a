import { EventEmitter } from 'node:events';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Sessions } from './sessions.ts';

const minute = 60_000;
class Speaker {
  close() {}
}

let sessions;
beforeEach(() => {
  vi.useFakeTimers();
  sessions = new Sessions({
    connect: () => ({
      pending: false,
      closed: false,
      hasPendingChanges() {
        return this.pending;
      },
      close() {
        this.closed = true;
      },
    }),
  });
});
afterEach(() => vi.useRealTimers());

const open = (key = 'a') => sessions.open(key, 'http', () => new Speaker());
function request(session, options) {
  const response = new EventEmitter();
  session.hold(response, options);
  return () => response.emit('close');
}
function endedAfter(session, ms) {
  vi.advanceTimersByTime(ms);
  return session.connection.closed;
}
function leavePending(session) {
  const answer = request(session);
  session.connection.pending = true;
  answer();
}

test('a session ends 30 minutes after its last request, and not during one', () => {
  const session = open();
  const answer = request(session);
  expect(endedAfter(session, 600 * minute)).toBe(false);
  answer();
  expect(endedAfter(session, 29 * minute)).toBe(false);
  expect(endedAfter(session, 2 * minute)).toBe(true);
  expect(sessions.find('a', Speaker)).toBeUndefined();
});

test('a pending change keeps it, and leaves time to fetch the outcome', () => {
  const session = open();
  leavePending(session);
  expect(endedAfter(session, 179 * minute)).toBe(false);
  session.connection.pending = false;
  expect(endedAfter(session, 30 * minute)).toBe(false);
  expect(endedAfter(session, 31 * minute)).toBe(true);
});

test('a change that nobody decides keeps it for a day', () => {
  const session = open();
  leavePending(session);
  expect(endedAfter(session, 1439 * minute)).toBe(false);
  expect(endedAfter(session, 2 * minute)).toBe(true);
});

test('a closed event stream ends it in seconds, unless the client comes back', () => {
  const session = open();
  leavePending(session);
  request(session, { isLifeline: true })();
  expect(endedAfter(session, 2000)).toBe(false);
  const closeAgain = request(session, { isLifeline: true });
  expect(endedAfter(session, minute)).toBe(false);
  closeAgain();
  expect(endedAfter(session, 6000)).toBe(true);
});

test('at the cap, only an idle session with nothing pending gives way', () => {
  const [pending, busy, idle, ...others] = Array.from({ length: 100 }, (_, index) => open(String(index)));
  leavePending(pending);
  for (const session of [busy, ...others]) request(session);
  expect(() => open()).toThrow(/at most 100 sessions/);
  vi.advanceTimersByTime(2 * minute);
  open();
  expect([pending, busy, idle].map((session) => session.connection.closed)).toEqual([false, false, true]);
  expect(() => open('b')).toThrow(/at most 100 sessions/);
});
