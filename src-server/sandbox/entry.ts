// A file, link or whole folder as a value: what a change finds at a path, and what it leaves there.
import { createHash } from 'node:crypto';
import { readlinkSync, type Stats } from 'node:fs';
import { GatefoldError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import type { FolderHandle } from './folder-handle.ts';
import { stampOf, withFile } from './open-file.ts';
import type { Pace } from './pace.ts';
import { paths, quote } from './path-rules.ts';
import { isWorkName } from './unreachable.ts';

export interface FileEntry {
  kind: 'file';
  size: number;
  /** Where these are missing, a new file's defaults apply. */
  mode?: number | undefined;
  modified?: number | undefined;
  owner?: [uid: number, gid: number] | undefined;
  hash?: string | undefined;
  /** The encoding that an edit named, so that its diff can be shown. */
  encoding?: string | undefined;
  /** Never stored: the content if it is in memory, where it was found on disk, and its version once written. */
  bytes?: Buffer | undefined;
  found?: { path: string; stats: Stats } | undefined;
  written?: string | undefined;
}

export interface FolderEntry {
  kind: 'folder';
  mode?: number | undefined;
  children: Map<string, Entry>;
}

/** `other` is a pipe, socket or device: it can be renamed, but not copied or kept. */
export type Entry = FileEntry | FolderEntry | { kind: 'link'; target: string } | { kind: 'other' };

export const hashOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

export const changedMeanwhile = (path: string): GatefoldError =>
  new GatefoldError(
    'CONFLICT',
    `${quote(path)} was changed by someone else meanwhile, so it was left alone. Read it again, then redo the change.`,
  );

export const tooManyEntries = (): GatefoldError =>
  new GatefoldError(
    'LIMIT',
    `One change can cover ${limits.entriesInChange.toLocaleString('en')} files and folders. Do it one subfolder at a time.`,
  );

export function fileEntry(path: string, stats: Stats): FileEntry {
  const { size, mtimeMs: modified, uid, gid } = stats;
  return {
    kind: 'file',
    size,
    mode: stats.mode & 0o7777,
    modified,
    owner: [uid, gid],
    found: { path, stats },
  };
}

/** A folder comes without its children. */
export function entryOf(folder: FolderHandle, name: string, stats: Stats): Entry {
  if (stats.isFile()) return fileEntry(paths.child(folder.real, name), stats);
  if (stats.isDirectory()) return { kind: 'folder', mode: stats.mode & 0o7777, children: new Map() };
  if (stats.isSymbolicLink()) return { kind: 'link', target: folder.at(name, (path) => readlinkSync(path)) };
  return { kind: 'other' };
}

/** The names in a folder, without those of a commit in progress. */
export function namesIn(folder: FolderHandle): string[] {
  return folder
    .list()
    .map(({ name }) => name)
    .filter((name) => !isWorkName(name));
}

export const unspellable = (folder: string): GatefoldError =>
  new GatefoldError(
    'CONFLICT',
    `${quote(folder)} holds a name that is not valid Unicode, or its files are changing. Nothing was changed.`,
  );

export async function readTree(folder: FolderHandle, name: string, pace: Pace): Promise<Entry | undefined> {
  const stats = folder.stat(name);
  const entry = stats && entryOf(folder, name, stats);
  if (entry?.kind !== 'folder') return entry;
  await folder.within(name, async (inner) => {
    for (const childName of namesIn(inner)) {
      if (pace.due) await pace.go();
      const child = await readTree(inner, childName, pace);
      if (!child) throw unspellable(inner.real);
      entry.children.set(childName, child);
    }
  });
  return entry;
}

/** The entry and all in it, each with its path if the entry stood at `path`. Parents come first. */
export function* allIn(path: string, entry: Entry | null | undefined): Generator<[string, Entry]> {
  const pending: [string, Entry][] = entry ? [[path, entry]] : [];
  for (let next = pending.pop(); next; next = pending.pop()) {
    yield next;
    const [parent, each] = next;
    if (each.kind === 'folder')
      for (const [name, child] of each.children) pending.push([paths.child(parent, name), child]);
  }
}

export function* filesIn(path: string, entry: Entry | null | undefined): Generator<[string, FileEntry]> {
  for (const [each, found] of allIn(path, entry)) if (found.kind === 'file') yield [each, found];
}

/** Hands each chunk of a file that was found on disk to `use`, and notes its hash. Refuses if it has changed since. */
export async function readFound(
  entry: FileEntry,
  pace: Pace,
  use?: (chunk: Buffer) => void | Promise<void>,
): Promise<string> {
  const { found } = entry;
  if (!found) throw new Error('This file was not found on disk.');
  const hash = createHash('sha256');
  await withFile(found.path, async (file) => {
    if (file.stamp !== stampOf(found.stats)) throw changedMeanwhile(found.path);
    for await (const chunk of file.chunks()) {
      hash.update(chunk);
      await use?.(chunk);
      await pace.go();
    }
  });
  return (entry.hash = hash.digest('hex'));
}

export const hashed = async (entry: FileEntry, pace: Pace): Promise<string> =>
  entry.hash ?? readFound(entry, pace);

type FileTest = (one: FileEntry, other: FileEntry) => boolean | Promise<boolean>;

export async function sameShape(
  one: Entry | null | undefined,
  other: Entry | null | undefined,
  sameFile: FileTest,
): Promise<boolean> {
  if (!one || !other) return !one && !other;
  if (one.kind === 'file') return other.kind === 'file' && one.size === other.size && sameFile(one, other);
  if (one.kind === 'link') return other.kind === 'link' && one.target === other.target;
  if (one.kind !== 'folder' || other.kind !== 'folder') return one.kind === other.kind;
  if (one.children.size !== other.children.size) return false;
  for (const [name, child] of one.children)
    if (!(await sameShape(child, other.children.get(name), sameFile))) return false;
  return true;
}

export const sameContent = (
  one: Entry | null | undefined,
  other: Entry | null | undefined,
  pace: Pace,
): Promise<boolean> =>
  sameShape(
    one,
    other,
    async (file, otherFile) => (await hashed(file, pace)) === (await hashed(otherFile, pace)),
  );
