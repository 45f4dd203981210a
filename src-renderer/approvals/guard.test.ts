import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Guard, settleMs } from './guard.ts';

let guard;
const wait = (ms = settleMs) => vi.advanceTimersByTime(ms);
const key = (name, more = {}) => guard.keyDown({ key: name, repeat: false, stray: false, ...more });

beforeEach(() => {
  vi.useFakeTimers();
  guard = new Guard(() => {});
  guard.disturb();
});
afterEach(() => vi.useRealTimers());

test('a deliberate click or shortcut counts once the card has settled', () => {
  wait(settleMs - 1);
  expect(guard.ready).toBe(false);
  wait(1);
  guard.press();
  guard.release();
  key('Enter');
  expect(guard.ready).toBe(true);
});

test('clicking or typing that was under way keeps it shut for as long as it lasts', () => {
  for (const input of [() => guard.press(), () => key('Enter')]) {
    for (let count = 0; count < 20; count++) {
      wait(settleMs / 2);
      input();
      guard.release();
      expect(guard.ready).toBe(false);
    }
  }
});

test('a press that began too early does not count, however long it is held', () => {
  guard.press();
  wait(5 * settleMs);
  guard.release();
  expect(guard.ready).toBe(false);
  wait();
  expect(guard.ready).toBe(true);
});

test.each([{ repeat: true }, { stray: true }])('a key with %o shuts it again', (kind) => {
  wait();
  key('a', kind);
  expect(guard.ready).toBe(false);
});

test('finding the way to the button does not delay it', () => {
  wait(settleMs - 1);
  for (const name of ['Tab', 'Shift', 'Control', 'ArrowDown', 'PageDown']) key(name, { repeat: true });
  wait(1);
  expect(guard.ready).toBe(true);
});
