// The content of replaced and deleted files, once for each content, named by its hash.
import {
  closeSync,
  existsSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Progress } from '../contract/history.ts';
import { privateFolder } from '../home/home.ts';
import { type FileEntry, hashOf, readFound } from '../sandbox/entry.ts';
import { type Flushes, flushing } from '../sandbox/flushes.ts';
import { inFolder } from '../sandbox/folder-handle.ts';
import { realSpelling } from '../sandbox/folders.ts';
import type { Pace } from '../sandbox/pace.ts';
import { namesOrNone, unlessMissing, withDescriptor } from './own-files.ts';

const inMemoryBytes = 1024 * 1024;

export class Versions {
  readonly #folder: string;
  readonly #usageFile: string;

  constructor(folder: string) {
    this.#folder = realSpelling(folder);
    this.#usageFile = join(this.#folder, 'usage');
  }

  readonly pathOf = (hash: string): string => join(this.#folder, hash);

  has({ hash, size }: FileEntry): boolean {
    return hash !== undefined && statSync(this.pathOf(hash), { throwIfNoEntry: false })?.size === size;
  }

  async read(entry: FileEntry): Promise<Buffer | undefined> {
    const bytes = await readFile(this.pathOf(entry.hash ?? '')).catch(() => undefined);
    return bytes && hashOf(bytes) === entry.hash ? bytes : undefined;
  }

  /** A running total, which every sweep sets right. */
  usage(): number {
    return Number(unlessMissing(() => readFileSync(this.#usageFile, 'latin1'), '')) || 0;
  }

  /**
   * Keeps `needed` durably, and notes each one's hash. `wanted` is new content, kept only to show
   * diffs later: it is not flushed, and is left out where it would pass `mostBytes`.
   */
  async keep(
    needed: FileEntry[],
    wanted: FileEntry[],
    mostBytes: number,
    pace: Pace,
    onProgress?: (progress: Progress) => void,
  ): Promise<void> {
    if (needed.length + wanted.length === 0) return;
    if (!existsSync(this.#usageFile))
      writeFileSync(join(privateFolder(this.#folder), 'usage'), '', { mode: 0o600 });
    const before = this.usage();
    let usage = before;
    try {
      await flushing(async (flushes) => {
        for (const [done, entry] of needed.entries()) {
          await pace.go();
          onProgress?.({ done, total: needed.length });
          usage += await this.#keepOne(entry, flushes, pace);
        }
      });
      if (needed.length > 0) inFolder(this.#folder, (held) => held.flush());
      for (const entry of wanted) {
        if (!entry.bytes || !entry.hash || usage + entry.size > mostBytes || this.has(entry)) continue;
        writeFileSync(this.pathOf(entry.hash), entry.bytes, { mode: 0o600 });
        usage += entry.size;
        if (pace.due) await pace.go();
      }
    } finally {
      if (usage !== before) this.#setUsage(usage);
    }
  }

  /** Drops every version but these. */
  async sweep(keep: Set<string>, pace: Pace): Promise<void> {
    let usage = 0;
    for (const name of namesOrNone(this.#folder)) {
      if (pace.due) await pace.rest();
      if (keep.has(name)) usage += statSync(this.pathOf(name)).size;
      else if (/^([0-9a-f]{64}|incoming)$/.test(name)) await rm(this.pathOf(name), { force: true });
    }
    if (existsSync(this.#usageFile)) this.#setUsage(usage);
  }

  /** Returns how many bytes that added. */
  async #keepOne(entry: FileEntry, flushes: Flushes, pace: Pace): Promise<number> {
    if (!entry.bytes && !entry.found) return 0;
    if (!entry.bytes && entry.size > inMemoryBytes) return this.#keepLarge(entry, pace);
    let { bytes = Buffer.alloc(0), hash = '' } = entry;
    if (!entry.bytes) hash = await readFound(entry, pace, (chunk) => void (bytes = chunk));
    const path = this.pathOf(hash);
    // A version that was never flushed may have come through a power cut with its size but not its bytes.
    const present = this.has(entry);
    const sound = present && readFileSync(path).equals(bytes);
    const descriptor = openSync(path, sound ? 'r+' : 'w', 0o600);
    try {
      if (!sound) writeFileSync(descriptor, bytes);
    } catch (error) {
      closeSync(descriptor);
      rmSync(path, { force: true });
      throw error;
    }
    await flushes.add(descriptor, bytes.length);
    return present ? 0 : bytes.length;
  }

  async #keepLarge(entry: FileEntry, pace: Pace): Promise<number> {
    const incoming = this.pathOf('incoming');
    try {
      await flushing(async (flushes) => {
        const descriptor = openSync(incoming, 'w', 0o600);
        await flushes.add(descriptor, entry.size);
        await readFound(entry, pace, (chunk) => writeFileSync(descriptor, chunk));
      });
      const present = this.has(entry);
      renameSync(incoming, this.pathOf(entry.hash ?? ''));
      return present ? 0 : entry.size;
    } finally {
      rmSync(incoming, { force: true });
    }
  }

  /** In place and of one width: that needs no new block, so it works on a full disk. */
  #setUsage(bytes: number): void {
    withDescriptor(this.#usageFile, 'r+', (descriptor) =>
      writeSync(descriptor, String(bytes).padStart(16), 0),
    );
  }
}
