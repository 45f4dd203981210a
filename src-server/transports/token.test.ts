import { mkdtempSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { currentToken, renewToken } from './token.ts';

let home;
beforeEach(() => void (home = join(mkdtempSync(join(homedir(), 'user-')), 'home')));
afterEach(() => vi.unstubAllEnvs());

test('a token is made once, kept private, and can be renewed', () => {
  const first = currentToken(home);
  expect(first).toMatch(/^[0-9a-f]{64}$/);
  expect(currentToken(home)).toBe(first);
  if (process.platform !== 'win32') expect(statSync(join(home, 'http-token')).mode & 0o77).toBe(0);
  const second = renewToken(home);
  expect([second === first, currentToken(home)]).toEqual([false, second]);
});

test('a token saved from an editor is read clean, and an emptied file never means an empty token', () => {
  currentToken(home);
  writeFileSync(join(home, 'http-token'), '\uFEFFmine\r\n');
  expect(currentToken(home)).toBe('mine');
  writeFileSync(join(home, 'http-token'), '\n');
  expect(currentToken(home)).toHaveLength(64);
});

test('GATEFOLD_TOKEN wins unless it is blank, and must fit a header', () => {
  vi.stubEnv('GATEFOLD_TOKEN', 'given');
  expect(currentToken(home)).toBe('given');
  expect(() => renewToken(home)).toThrow(/GATEFOLD_TOKEN/);
  vi.stubEnv('GATEFOLD_TOKEN', ' ');
  expect(currentToken(home)).toHaveLength(64);
  vi.stubEnv('GATEFOLD_TOKEN', 'contraseña');
  expect(() => currentToken(home)).toThrow(/ASCII/);
});
