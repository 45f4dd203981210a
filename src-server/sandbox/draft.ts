import { accessSync, constants } from 'node:fs';
import { asGatefoldError, GatefoldError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import {
  changedMeanwhile,
  type Entry,
  entryOf,
  type FileEntry,
  type FolderEntry,
  hashOf,
  namesIn,
  tooManyEntries,
  unspellable,
} from './entry.ts';
import { type FolderHandle, inFolder, inParent, whileInFolder } from './folder-handle.ts';
import { type Found, type Lookup, trueName } from './lookup.ts';
import { readEditable, stampOf, versionOf } from './open-file.ts';
import type { Pace } from './pace.ts';
import { fold, looks, paths, quote } from './path-rules.ts';
import type { Put, Step } from './step.ts';

/** What is not yet known of a folder that exists on disk. */
interface Unread {
  path: string;
  /** Names that were looked at: what `children` says of them, present or gone, holds. */
  seen: Set<string>;
  /** By folded name, the first spelling that found something, for drives on which several find it. */
  spellings: Map<string, string>;
  listed?: Set<string>;
}

function copyOf(entry: Entry): Entry {
  if (entry.kind !== 'folder') return entry;
  return { ...entry, children: new Map([...entry.children].map(([name, child]) => [name, copyOf(child)])) };
}

/** The folders as the steps so far would leave them. It reads the disk as needed, and never writes. */
export class Draft implements Lookup {
  readonly steps: Step[] = [];
  readonly pace: Pace;
  readonly #roots: [string, FolderEntry][];
  readonly #unread = new Map<FolderEntry, Unread>();
  /** For the folders where a name was missed: all that are or were in it, by how they look. */
  readonly #byLooks = new Map<FolderEntry, Map<string, Set<string>>>();
  #entries = 0;

  constructor(roots: string[], pace: Pace) {
    this.pace = pace;
    this.#roots = roots
      .toSorted((one, other) => one.length - other.length)
      .map((root) => [root, this.#onDisk({ kind: 'folder', children: new Map() }, root)]);
  }

  /** What stands at a real path. A folder may lack children: `snapshot` has them all. */
  get(real: string): Entry | undefined {
    const [root, top] = this.#roots.find(([path]) => paths.contains(path, real)) ?? [];
    let entry: Entry | undefined = top;
    for (const name of paths.names(real.slice(root?.length))) {
      entry = entry?.kind === 'folder' ? entry.children.get(this.#spelling(entry, name)) : undefined;
    }
    return entry;
  }

  find(folder: string, asked: string): Found | undefined {
    const parent = this.#folderAt(folder);
    const name = this.#spelling(parent, asked);
    const entry = parent.children.get(name);
    return entry && { name, kind: entry.kind, target: entry.kind === 'link' ? entry.target : undefined };
  }

  alike(folder: string, name: string): string[] {
    const parent = this.#folderAt(folder);
    if (!this.#byLooks.has(parent)) {
      this.#byLooks.set(parent, new Map());
      const unread = this.#unread.get(parent);
      for (const each of [...(unread ? inFolder(unread.path, namesIn) : []), ...parent.children.keys()])
        this.#noteLooks(parent, each);
    }
    const known = [...(this.#byLooks.get(parent)?.get(looks(name)) ?? [])];
    return [...new Set(known.map((each) => this.#spelling(parent, each)))].filter((each) =>
      parent.children.has(each),
    );
  }

  isEmptyFolder(real: string): boolean {
    const entry = this.get(real);
    if (entry?.kind !== 'folder' || entry.children.size > 0) return false;
    const unread = this.#unread.get(entry);
    return !unread || inFolder(unread.path, namesIn).every((name) => unread.seen.has(name));
  }

  /** The entry with all in it, as it stands now. Later steps do not alter it. */
  async snapshot(real: string): Promise<Entry | undefined> {
    const entry = this.get(real);
    if (entry) await this.#readAll(entry);
    return entry && copyOf(entry);
  }

  /** Reads a file's content into its entry. */
  async load(entry: FileEntry): Promise<Buffer> {
    const { found } = entry;
    if (entry.bytes || !found) return entry.bytes ?? Buffer.alloc(0);
    const { bytes, stats } = await readEditable(found.path);
    if (versionOf(stats) !== versionOf(found.stats) || bytes.length !== entry.size)
      throw changedMeanwhile(found.path);
    Object.assign(entry, { found: { ...found, stats }, bytes, hash: hashOf(bytes) });
    return bytes;
  }

  /** A rename would replace even a file that the user has locked. */
  assertWritable(real: string, entry: FileEntry): void {
    const { found, mode = 0o200 } = entry;
    if ((mode & 0o222) === 0)
      throw new GatefoldError(
        'PERMISSION',
        `${quote(real)} is read-only. Ask the user to unlock it, or write a new file.`,
      );
    if (found)
      inParent(found.path, (folder, name) => folder.at(name, (path) => accessSync(path, constants.W_OK)));
  }

  /** The missing folders above a path, outermost first. */
  missingParents(real: string): string[] {
    const parent = paths.path.dirname(real);
    if (parent === real) throw asGatefoldError({ code: 'ENOENT' }, quote(real));
    const entry = this.get(parent);
    if (entry && entry.kind !== 'folder') throw asGatefoldError({ code: 'ENOTDIR' }, quote(parent));
    return entry ? [] : [...this.missingParents(parent), parent];
  }

  put(step: Omit<Put, 'kind'>): void {
    if (step.after) this.#makeParents(step.path);
    this.#set(step.path, step.after ? copyOf(step.after) : undefined);
    this.steps.push({ kind: 'put', ...step });
  }

  move(from: string, path: string): void {
    const entry = this.get(from);
    if (!entry) throw asGatefoldError({ code: 'ENOENT' }, quote(from));
    this.#makeParents(path);
    this.#set(from, undefined);
    this.#set(path, entry);
    const stamp = entry.kind === 'file' && entry.found ? stampOf(entry.found.stats) : undefined;
    this.steps.push({ kind: 'move', from, path, entry: entry.kind, stamp });
  }

  #makeParents(real: string): void {
    for (const path of this.missingParents(real)) {
      this.put({ path, before: null, after: { kind: 'folder', children: new Map() }, implied: true });
    }
  }

  #set(real: string, entry: Entry | undefined): void {
    const parent = this.#folderAt(paths.path.dirname(real));
    const name = paths.path.basename(real);
    parent.children.delete(this.#spelling(parent, name));
    this.#unread.get(parent)?.seen.add(name);
    if (entry) parent.children.set(name, entry);
    this.#noteLooks(parent, name);
  }

  #noteLooks(parent: FolderEntry, name: string): void {
    const byLooks = this.#byLooks.get(parent);
    byLooks?.set(looks(name), (byLooks.get(looks(name)) ?? new Set<string>()).add(name));
  }

  #folderAt(real: string): FolderEntry {
    const entry = this.get(real);
    if (entry?.kind !== 'folder') throw asGatefoldError({ code: 'ENOTDIR' }, quote(real));
    return entry;
  }

  #onDisk<Kind extends Entry>(entry: Kind, path: string): Kind {
    if (entry.kind === 'folder') this.#unread.set(entry, { path, seen: new Set(), spellings: new Map() });
    return entry;
  }

  /** Makes sure that `children` knows the truth about a name, and returns the spelling that it is known by. */
  #spelling(parent: FolderEntry, asked: string, held?: FolderHandle): string {
    const unread = this.#unread.get(parent);
    if (!unread || unread.seen.has(asked)) return asked;
    if (!held) return inFolder(unread.path, (folder) => this.#spelling(parent, asked, folder));
    const stats = held.stat(asked);
    const name = stats && !stats.isSymbolicLink() ? held.at(asked, (path) => trueName(path, asked)) : asked;
    const known = stats && unread.spellings.get(fold(name));
    if (known) {
      // File numbers cannot tell: some drives give each spelling its own.
      const listed = (unread.listed ??= new Set(namesIn(held)));
      if (known === name || !listed.has(known) || !listed.has(name)) return known;
    }
    unread.seen.add(name);
    if (!stats) return name;
    if (++this.#entries > limits.entriesInChange) throw tooManyEntries();
    unread.spellings.set(fold(name), name);
    parent.children.set(name, this.#onDisk(entryOf(held, name, stats), paths.child(unread.path, name)));
    return name;
  }

  async #readAll(entry: Entry): Promise<void> {
    if (entry.kind !== 'folder') return;
    const unread = this.#unread.get(entry);
    if (unread) {
      await whileInFolder(unread.path, async (held) => {
        for (const name of namesIn(held).filter((each) => !unread.seen.has(each))) {
          if (this.pace.due) await this.pace.go();
          if (this.#spelling(entry, name, held) === name && !entry.children.has(name))
            throw unspellable(unread.path);
        }
      });
      this.#unread.delete(entry);
    }
    for (const child of entry.children.values()) await this.#readAll(child);
  }
}
