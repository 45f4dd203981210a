// One commit at a time, across all processes. Each has a folder that holds its mark, and takes the
// lock by renaming that to `held`, which fails while another's is there.
import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { GatefoldError, systemCode } from '../contract/errors.ts';
import { hasEnded, ownMark } from '../home/process-mark.ts';
import { cancelled } from '../sandbox/pace.ts';

const patienceMs = 5 * 60_000;
const marked = new Set<string>();
const queues = new Map<string, Promise<unknown>>();

/** Removes the mark by name, so that two processes which both find it dead cannot remove a live one. */
function clearIfEnded(held: string): string | undefined {
  try {
    const [owner] = readdirSync(held);
    // This process is not inside the lock, so its own mark is left from a release that failed.
    if (owner !== undefined && owner !== ownMark() && !hasEnded(owner)) return owner;
    if (owner !== undefined) rmSync(join(held, owner), { force: true });
    rmdirSync(held);
  } catch (error) {
    if (!['ENOENT', 'ENOTEMPTY', 'EEXIST'].includes(systemCode(error) ?? '')) throw error;
  }
  return undefined;
}

async function acquire(own: string, held: string, signal: AbortSignal | undefined): Promise<void> {
  const began = performance.now();
  for (let tries = 0; ; tries++) {
    if (signal?.aborted) throw cancelled();
    // A folder with no mark in it would be a lock that anyone may take.
    if (!marked.has(own)) {
      mkdirSync(own, { recursive: true, mode: 0o700 });
      writeFileSync(join(own, ownMark()), '');
      marked.add(own);
    }
    try {
      return renameSync(own, held);
    } catch (error) {
      const code = systemCode(error) ?? '';
      if (code === 'ENOENT') {
        marked.delete(own);
        continue;
      }
      if (!['ENOTEMPTY', 'EEXIST', ...(process.platform === 'win32' ? ['EPERM'] : [])].includes(code))
        throw error;
    }
    const owner = tries % 8 === 0 ? clearIfEnded(held) : undefined;
    const waited = performance.now() - began;
    if (owner !== undefined && waited > patienceMs) {
      throw new GatefoldError(
        'BUSY',
        `Another Gatefold process (id ${owner.split('_')[3]}) has been writing for five minutes. Nothing was changed. If it no longer runs, the user can delete the folder "locks" in Gatefold's home.`,
      );
    }
    await setTimeout(1 + Math.random() * Math.min(waited / 2, 20));
  }
}

/** Never throws, since the work's own result counts. At the latest, this process's next `acquire` clears the lock. */
function release(own: string, held: string): void {
  for (const way of [() => renameSync(held, own), () => void clearIfEnded(held)]) {
    try {
      return way();
    } catch {
      // A rename can need room on the disk, which a removal does not.
    }
  }
}

/** Runs `work` alone, in the order of the calls. The lock is taken over only from a process that provably ended. */
export function underLock<T>(
  folder: string,
  signal: AbortSignal | undefined,
  work: () => Promise<T>,
): Promise<T> {
  const [own, held] = [join(folder, ownMark()), join(folder, 'held')];
  const turn = (queues.get(folder) ?? Promise.resolve()).then(async () => {
    await acquire(own, held, signal);
    try {
      return await work();
    } finally {
      release(own, held);
    }
  });
  queues.set(
    folder,
    turn.catch(() => {}),
  );
  return turn;
}

export function sweepLocks(folder: string): void {
  for (const name of readdirSync(folder)) {
    if (name !== 'held' && hasEnded(name)) rmSync(join(folder, name), { recursive: true, force: true });
  }
}
