import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { replaceFile } from '../src-server/home/replace-file.ts';
import { watchPath } from './watch-path.ts';

test('a file is followed while it and its folders are made, replaced and deleted', async () => {
  const root = mkdtempSync(join(tmpdir(), 'watch-'));
  const file = join(root, 'client', 'user', 'config.json');
  const listener = vi.fn();
  const stop = watchPath(file, listener);
  onTestFinished(() => {
    stop();
    rmSync(root, { recursive: true });
  });
  const makeFolders = () => mkdirSync(dirname(file), { recursive: true });
  const writeInPlace = () => writeFileSync(file, 'x');
  const replace = () => replaceFile(file, 'y');
  const deleteFolders = () => rmSync(join(root, 'client'), { recursive: true });

  for (const step of [
    makeFolders,
    writeInPlace,
    replace,
    writeInPlace,
    deleteFolders,
    makeFolders,
    writeInPlace,
  ]) {
    // Late events of the step before must not pass for this one's.
    await setTimeout(50);
    listener.mockClear();
    step();
    await expect
      .poll(() => listener.mock.calls.length, { timeout: 10_000, message: step.name })
      .toBeGreaterThan(0);
  }
});
