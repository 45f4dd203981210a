// What a writing tool works with: it describes a change here, and policy judges each part as it comes.
import { asGatefoldError, GatefoldError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import { Draft } from '../sandbox/draft.ts';
import { allIn, type Entry, type FileEntry, hashOf, tooManyEntries } from '../sandbox/entry.ts';
import { versionOf } from '../sandbox/open-file.ts';
import { Pace } from '../sandbox/pace.ts';
import { fold, paths, quote } from '../sandbox/path-rules.ts';
import type { Policy } from '../sandbox/policy.ts';
import { type Place, resolvePath } from '../sandbox/resolve.ts';
import { Judgement } from './judgement.ts';
import type { Reads } from './reads.ts';

/** Describes a change to the planner, and returns what to answer once it is applied. */
export type Plan = (planner: Planner) => Promise<string>;

export interface Rewrite {
  /** Whether the result does without the old content, so that unseen text would be lost. */
  blind: boolean;
  /** False refuses a file that exists. */
  overwrite?: boolean | undefined;
  encoding?: string | undefined;
  /** From the file's content, or undefined if it is new, to its new content. */
  content(before: Buffer | undefined, real: string): Promise<Buffer>;
}

const mostLoadedBytes = 4 * limits.editableFileBytes;

const exists = (asked: string, advice: string) =>
  new GatefoldError('ALREADY_EXISTS', `Destination already exists: ${quote(asked)}. ${advice}`);

/** Whoever sends a file to `Archive/` means "into Archive", and would get a file of that name. */
function assertFileName(asked: string): void {
  if (!/[\\/]$/.test(asked)) return;
  throw new GatefoldError('INVALID_PATH', `${quote(asked)} names a folder. Add the file's name at its end.`);
}

export class Planner {
  readonly policy: Policy;
  readonly draft: Draft;
  readonly judgement: Judgement;
  /** For the log: real where they resolved, otherwise as asked. */
  readonly paths: string[] = [];
  /** The new files whose whole content came from the client. */
  readonly wholeWrites = new Set<Entry>();
  readonly #reads: Reads;
  readonly #claim: (real: string) => void;
  #loadedBytes = 0;
  #copiedEntries = 0;

  /** `claim` hears of each path that the change is about. */
  constructor(policy: Policy, reads: Reads, signal: AbortSignal, claim: (real: string) => void) {
    this.policy = policy;
    this.draft = new Draft(
      policy.roots.map(({ real }) => real),
      new Pace(signal, limits.longWorkMs),
    );
    this.judgement = new Judgement(policy);
    this.#reads = reads;
    this.#claim = claim;
  }

  /** Returns the file's place. */
  rewrite(asked: string, { blind, overwrite = true, encoding, content }: Rewrite): Promise<Place> {
    return this.#at(asked, false, async (place) => {
      const { real: path } = place;
      const before = this.draft.get(path) ?? null;
      if (before && before.kind !== 'file')
        throw asGatefoldError({ code: before.kind === 'folder' ? 'EISDIR' : 'ENXIO' }, quote(asked));
      if (before && !overwrite)
        throw new GatefoldError(
          'ALREADY_EXISTS',
          `${quote(asked)} already exists. Choose another name, or set overwrite.`,
        );
      if (!before) assertFileName(asked);
      this.judgement.permit(path, before ? 'change' : 'create', asked, place.links);
      const bytes = await content(before ? await this.draft.load(before) : undefined, path);
      this.#loadedBytes += bytes.length + (before?.size ?? 0);
      if (bytes.length > limits.editableFileBytes || this.#loadedBytes > mostLoadedBytes) {
        throw new GatefoldError(
          'LIMIT',
          'A change can write files of up to 64 MB, and 256 MB of old and new text in all. Split it.',
        );
      }
      await this.draft.pace.go();
      const after: FileEntry = {
        kind: 'file',
        size: bytes.length,
        mode: before?.mode,
        owner: before?.owner,
        hash: hashOf(bytes),
        bytes,
        encoding,
      };
      if (before?.hash === after.hash) return place;
      if (before) this.#replacing(path, before, blind);
      if (blind) this.wholeWrites.add(after);
      this.#permitParents(path, asked);
      this.draft.put({ path, before, after });
      return place;
    });
  }

  makeFolder(asked: string): Promise<void> {
    return this.#at(asked, false, async ({ real: path, kind, links }) => {
      if (kind === 'folder') return;
      if (kind) throw exists(asked, 'It is a file, so a folder needs another name.');
      this.judgement.permit(path, 'create-folder', asked, links);
      this.#permitParents(path, asked);
      this.draft.put({ path, before: null, after: { kind: 'folder', children: new Map() } });
    });
  }

  remove(asked: string, recursive: boolean): Promise<void> {
    return this.#at(asked, true, async (place) => {
      const before = await this.#leaving(place, asked);
      if (before.kind === 'folder' && before.children.size > 0 && !recursive) {
        throw new GatefoldError(
          'NOT_EMPTY',
          `${quote(asked)} is a folder that is not empty. Set recursive to delete all in it.`,
        );
      }
      await this.#delete(place, before, asked);
    });
  }

  move(source: string, destination: string, overwrite: boolean): Promise<void> {
    return this.#at(source, true, async (from) => {
      const entry = await this.#leaving(from, source);
      await this.#at(destination, true, async (to) => {
        const path =
          to.real === from.real
            ? this.#respelled(from, to, destination)
            : await this.#clear(from, to, entry, overwrite, destination);
        for (const [was] of allIn(from.real, entry)) {
          if (this.draft.pace.due) await this.draft.pace.go();
          this.judgement.permitMove(was, path + was.slice(from.real.length), source, [
            ...from.links,
            ...to.links,
          ]);
        }
        this.#permitParents(path, destination);
        this.draft.move(from.real, path);
      });
    });
  }

  /** Returns how many hidden entries it leaves out. */
  copy(source: string, destination: string, overwrite: boolean): Promise<number> {
    return this.#at(source, false, async (from) => {
      const entry = await this.#existing(from, source);
      let skipped = 0;
      const visiblePart = (path: string, each: Entry): Entry => {
        // Copies of copies double with each operation, and read nothing new from the disk.
        if (++this.#copiedEntries > limits.entriesInChange) throw tooManyEntries();
        if (each.kind === 'other')
          throw new GatefoldError(
            'NOT_A_FILE',
            `${quote(path)} is a pipe, socket or device, which cannot be copied.`,
          );
        if (each.kind === 'file')
          return { ...each, mode: each.mode && each.mode & 0o777, modified: undefined, owner: undefined };
        if (each.kind !== 'folder') return each;
        const closed = this.policy.closedIn(path);
        const shown = [...each.children].filter(([name]) => !closed(name));
        skipped += each.children.size - shown.length;
        return {
          ...each,
          owner: undefined,
          children: new Map(
            shown.map(([name, child]) => [name, visiblePart(paths.child(path, name), child)]),
          ),
        };
      };
      const after = visiblePart(from.real, entry);
      await this.#at(destination, true, async (to) => {
        await this.#clear(from, to, after, overwrite, destination);
        for (const [path, each] of allIn(to.real, after)) {
          if (this.draft.pace.due) await this.draft.pace.go();
          const action =
            each.kind === 'folder' ? 'create-folder' : each.kind === 'file' ? 'create' : 'change';
          this.judgement.permit(path, action, destination, to.links);
        }
        this.#permitParents(to.real, destination);
        this.draft.put({ path: to.real, before: null, after, from: from.real });
      });
      return skipped;
    });
  }

  async #at<T>(asked: string, keepLink: boolean, plan: (place: Place) => Promise<T>): Promise<T> {
    await this.draft.pace.go();
    const index = this.paths.push(asked) - 1;
    try {
      const place = resolvePath(this.policy, asked, { lookup: this.draft, keepLink });
      this.paths[index] = place.real;
      this.#claim(place.real);
      return await plan(place);
    } catch (error) {
      throw asGatefoldError(error, quote(asked));
    }
  }

  async #existing({ real }: Place, asked: string): Promise<Entry> {
    const entry = await this.draft.snapshot(real);
    if (!entry) throw asGatefoldError({ code: 'ENOENT' }, quote(asked));
    return entry;
  }

  #leaving(place: Place, asked: string): Promise<Entry> {
    if (this.policy.holdsFolder(place.real)) {
      throw new GatefoldError(
        'NOT_ALLOWED',
        `${quote(asked)} is an allowed folder, or leads to one, so only the user can move or delete it.`,
      );
    }
    this.judgement.permit(place.real, 'change', asked, place.links);
    return this.#existing(place, asked);
  }

  async #delete({ real, links }: Place, before: Entry, asked: string): Promise<void> {
    for (const [path, each] of allIn(real, before)) {
      if (this.draft.pace.due) await this.draft.pace.go();
      this.judgement.permit(path, 'change', asked, links);
      if (each.kind === 'other')
        throw new GatefoldError(
          'NOT_A_FILE',
          `${quote(path)} is a pipe, socket or device, which could not be brought back. Nothing was deleted.`,
        );
    }
    this.draft.put({ path: real, before, after: null });
  }

  /** Frees the destination of a move or copy. */
  async #clear(from: Place, to: Place, entry: Entry, overwrite: boolean, asked: string): Promise<string> {
    if (paths.contains(from.real, to.real))
      throw new GatefoldError(
        'INVALID_ARGUMENT',
        `${quote(asked)} is the source itself, or lies inside it. Choose another destination.`,
      );
    if (to.kind === undefined && entry.kind !== 'folder') assertFileName(asked);
    if (to.kind === undefined) return to.real;
    if (to.kind === 'folder' && entry.kind !== 'folder')
      throw exists(asked, "It is a folder: give the destination with the file's name at its end.");
    if (!overwrite) throw exists(asked, 'Choose another name, or set overwrite.');
    const before = await this.#leaving(to, asked);
    if (before.kind === 'folder' && before.children.size > 0) {
      throw exists(
        asked,
        'Folders are never merged or replaced: move their files, or delete that folder first.',
      );
    }
    if (before.kind === 'file') this.#replacing(to.real, before, true);
    await this.#delete(to, before, asked);
    return to.real;
  }

  /** Both paths found one entry. That is a rename if the new name differs in case or Unicode form. */
  #respelled(from: Place, to: Place, asked: string): string {
    const path = paths.child(paths.path.dirname(from.real), paths.names(to.spelled).at(-1) ?? '');
    if (path !== from.real && fold(path) === fold(from.real)) return path;
    throw exists(asked, 'It is the source itself.');
  }

  #replacing(path: string, before: FileEntry, blind: boolean): void {
    this.draft.assertWritable(path, before);
    const kind =
      blind && before.found && this.#reads.blindness(before.found.path, versionOf(before.found.stats));
    if (kind) this.judgement.askBecause({ kind, path });
  }

  #permitParents(real: string, asked: string): void {
    for (const parent of this.draft.missingParents(real))
      this.judgement.permit(parent, 'create-folder', asked, []);
  }
}
