// A file, link or whole folder as a value: what a change finds at a path, and what it leaves there.
import { createHash } from 'node:crypto';
import { readlinkSync, type Stats } from 'node:fs';
import { asGatefoldError, GatefoldError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import type { FolderHandle } from './folder-handle.ts';
import { OpenFile, stampOf } from './open-file.ts';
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
  owner?: FileEntry['owner'];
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
  if (stats.isDirectory())
    return { kind: 'folder', mode: stats.mode & 0o7777, owner: [stats.uid, stats.gid], children: new Map() };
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

type ChunkUse = (chunk: Buffer) => void;

export async function hashChunks(file: OpenFile, pace: Pace, use?: ChunkUse): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of file.chunks()) {
    hash.update(chunk);
    use?.(chunk);
    await pace.go();
  }
  return hash.digest('hex');
}

/** Hands each chunk of a file that was found on disk to `use`, and notes its hash. Refuses if it has changed since. */
export async function readFound(entry: FileEntry, pace: Pace, use?: ChunkUse): Promise<string> {
  const { found } = entry;
  if (!found) throw new Error('This file was not found on disk.');
  const file = await OpenFile.at(found.path).catch((error: unknown) => {
    throw asGatefoldError(error, quote(found.path));
  });
  try {
    if (file.stamp !== stampOf(found.stats)) throw changedMeanwhile(found.path);
    return (entry.hash = await hashChunks(file, pace, use));
  } finally {
    file.close();
  }
}

export const hashed = async (entry: FileEntry, pace: Pace): Promise<string> =>
  entry.hash ?? readFound(entry, pace);

export async function sameContent(
  one: Entry | null | undefined,
  other: Entry | null | undefined,
  pace: Pace,
): Promise<boolean> {
  if (!one || !other) return !one && !other;
  if (one.kind === 'file')
    return (
      other.kind === 'file' &&
      one.size === other.size &&
      (await hashed(one, pace)) === (await hashed(other, pace))
    );
  if (one.kind === 'link') return other.kind === 'link' && one.target === other.target;
  if (one.kind !== 'folder' || other.kind !== 'folder') return one.kind === other.kind;
  if (one.children.size !== other.children.size) return false;
  for (const [name, child] of one.children)
    if (!(await sameContent(child, other.children.get(name), pace))) return false;
  return true;
}
