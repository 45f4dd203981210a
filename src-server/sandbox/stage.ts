// Builds new content, whole and durable, under a name that nothing else uses.
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  futimesSync,
  lchownSync,
  mkdirSync,
  openSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { GatefoldError, systemCode } from '../contract/errors.ts';
import { changedMeanwhile, type Entry, type FileEntry, hashChunks } from './entry.ts';
import { type Flushes, flushing } from './flushes.ts';
import type { FolderHandle } from './folder-handle.ts';
import { versionOf, withFile } from './open-file.ts';
import type { Pace } from './pace.ts';
import { paths, quote } from './path-rules.ts';

export interface Staging {
  pace: Pace;
  /** The real path of a kept version. */
  keptAt(hash: string): string;
  /** When the file that is being replaced was made. */
  created?: number | undefined;
}

/** Some drives have no owners, modes or times, and only root may give a file away. */
function tolerate(act: () => void): boolean {
  try {
    act();
    return true;
  } catch (error) {
    if (['EPERM', 'EACCES', 'ENOTSUP', 'ENOSYS', 'EINVAL'].includes(systemCode(error) ?? '')) return false;
    throw error;
  }
}

/** In a shared folder, the group is what lets the others in. */
function setOwner(owner: FileEntry['owner'], set: (uid: number, gid: number) => void): void {
  if (owner && !tolerate(() => set(...owner))) tolerate(() => set(-1, owner[1]));
}

function setAttributes(
  descriptor: number,
  { owner, mode, modified }: FileEntry,
  created: number | undefined,
): void {
  setOwner(owner, (uid, gid) => fchownSync(descriptor, uid, gid));
  if (mode !== undefined) tolerate(() => fchmodSync(descriptor, mode));
  const now = Date.now();
  // macOS moves a creation time back to an earlier modification time. Windows carries it over by itself.
  const times = process.platform === 'darwin' && created ? [created, modified ?? now] : [modified];
  for (const time of times)
    if (time !== undefined) tolerate(() => futimesSync(descriptor, now / 1000, time / 1000));
}

async function copyInto(
  descriptor: number,
  entry: FileEntry,
  from: string | undefined,
  staging: Staging,
): Promise<void> {
  const hash = await withFile(from ?? staging.keptAt(entry.hash ?? ''), (file) =>
    hashChunks(file, staging.pace, (chunk) => writeFileSync(descriptor, chunk)),
  );
  if (hash === (entry.hash ??= hash)) return;
  throw from
    ? changedMeanwhile(from)
    : new GatefoldError('IO', 'A kept version is damaged, so nothing was restored.');
}

async function build(
  folder: FolderHandle,
  name: string,
  entry: Entry,
  from: string | undefined,
  staging: Staging,
  flushes: Flushes,
): Promise<void> {
  if (staging.pace.due) await staging.pace.go();
  if (entry.kind === 'other')
    throw new GatefoldError(
      'NOT_A_FILE',
      `${quote(from ?? name)} is a pipe, socket or device, which cannot be copied.`,
    );
  if (entry.kind === 'link') return folder.at(name, (path) => symlinkSync(entry.target, path));
  if (entry.kind === 'folder') {
    // Private until it is whole and has its own mode.
    folder.at(name, (path) => mkdirSync(path, entry.mode === undefined ? 0o777 : 0o700));
    return folder.within(name, async (inner) => {
      for (const [childName, child] of entry.children) {
        await build(inner, childName, child, from && paths.child(from, childName), staging, flushes);
      }
      const { mode, owner } = entry;
      setOwner(owner, (uid, gid) => inner.at('.', (path) => lchownSync(path, uid, gid)));
      if (mode !== undefined) tolerate(() => inner.setMode(mode));
      if (entry.children.size > 0) inner.flush();
    });
  }
  const descriptor = folder.at(name, (path) =>
    openSync(path, 'wx', entry.mode === undefined ? 0o666 : 0o600),
  );
  try {
    if (entry.bytes) writeFileSync(descriptor, entry.bytes);
    else await copyInto(descriptor, entry, from, staging);
    setAttributes(descriptor, entry, staging.created);
    if (entry.bytes) entry.written = versionOf(fstatSync(descriptor));
  } catch (error) {
    closeSync(descriptor);
    throw error;
  }
  await flushes.add(descriptor, entry.size);
}

/** Files take their content from memory, else from below `from`, else from the kept versions. */
export function stage(
  folder: FolderHandle,
  name: string,
  entry: Entry,
  from: string | undefined,
  staging: Staging,
): Promise<void> {
  return flushing((flushes) => build(folder, name, entry, from, staging, flushes));
}
