// What the user can do with past changes: look at them, undo them, and restore a file's version.
import { existsSync } from 'node:fs';
import { GatefoldError } from '../contract/errors.ts';
import type {
  ChangeDetail,
  ConflictChoice,
  FileVersion,
  UndoPreview,
  UndoRequest,
} from '../contract/history.ts';
import { SettingsFile } from '../home/settings-file.ts';
import { LogWriter } from '../log/writer.ts';
import { Draft } from '../sandbox/draft.ts';
import { hashed } from '../sandbox/entry.ts';
import { guardedRules } from '../sandbox/guarded.ts';
import { Pace } from '../sandbox/pace.ts';
import { paths, quote } from '../sandbox/path-rules.ts';
import { newChangeId } from './change.ts';
import { pastVersions } from './file-history.ts';
import { dayOf } from './journal.ts';
import { dayMs } from './places.ts';
import { type ChangeRecord, signatureOf } from './record.ts';
import { type CommitOptions, Store } from './store.ts';
import { UndoPlan } from './undo-plan.ts';
import { viewSteps } from './view.ts';

const toolOf = { change: 'undo', rollback: 'roll_back', restore: 'restore' };
const isGuarded = (path: string) => guardedRules.match(path) !== undefined;

function draftOf(folders: string[], signal?: AbortSignal): Draft {
  const offline = folders.find((folder) => !existsSync(folder));
  if (offline)
    throw new GatefoldError(
      'OFFLINE',
      `The folder ${quote(offline)} is offline. Connect its drive, then try again.`,
    );
  return new Draft(folders, new Pace(signal));
}

export class History {
  readonly #store: Store;
  readonly #settings: SettingsFile;

  constructor(home: string) {
    this.#store = new Store(home, new LogWriter(home));
    this.#settings = new SettingsFile(home);
  }

  async describe(changeId: string): Promise<ChangeDetail | null> {
    const found = await this.#find(changeId);
    if (!found) return null;
    const { id, time, client, tool, steps, undoable } = found.record;
    const until = new Date(Date.parse(time) + this.#settings.read().versions.days * dayMs).toISOString();
    const operations = await viewSteps(steps, this.#store.versions, isGuarded);
    return {
      id,
      time,
      client,
      tool,
      operations,
      undoUntil: undoable ? until : null,
      undoneBy: found.undoneBy ?? null,
    };
  }

  /** Newest first, each content once. */
  async versionsOf(path: string): Promise<FileVersion[]> {
    const found = new Map<string, FileVersion>();
    const draft = new Draft([paths.path.dirname(path)], new Pace());
    const now = existsSync(path) ? draft.get(path) : undefined;
    for await (const { file, record, side } of pastVersions(this.#store.journal, path)) {
      const { hash, size: bytes } = file;
      // The change that wrote a content names it better than the one that replaced it.
      if (
        !hash ||
        !this.#store.versions.has(file) ||
        (found.has(hash) && (side === 'before' || found.get(hash)?.side === 'after'))
      )
        continue;
      const current = now?.kind === 'file' && now.size === bytes && (await hashed(now, draft.pace)) === hash;
      found.set(hash, {
        hash,
        bytes,
        changeId: record.id,
        time: record.time,
        client: record.client,
        side,
        current,
      });
    }
    return [...found.values()];
  }

  preview(request: UndoRequest, onConflict: ConflictChoice): Promise<UndoPreview> {
    return this.#store.exclusively(undefined, async () => {
      const { steps, conflicts, undoes, undoable } = await this.#plan(request, onConflict);
      const operations = await viewSteps(steps, this.#store.versions, isGuarded);
      return {
        changes: undoes.length,
        operations,
        conflicts,
        undoable,
        signature: signatureOf(steps),
      };
    });
  }

  /** Returns the id of the change that it makes, or null if there was nothing to do. */
  undo(
    request: UndoRequest,
    onConflict: ConflictChoice,
    options: Omit<CommitOptions, 'settings'> & { signature?: string } = {},
  ): Promise<string | null> {
    return this.#store.exclusively(options.signal, async () => {
      const { steps, conflicts, undoes, undoable, folders } = await this.#plan(
        request,
        onConflict,
        options.signal,
      );
      if (options.signature !== undefined && options.signature !== signatureOf(steps)) {
        throw new GatefoldError(
          'CONFLICT',
          'The files have changed since the preview, so nothing was undone. Look at it again.',
        );
      }
      if (onConflict === 'refuse' && conflicts.length > 0) {
        const named = conflicts.slice(0, 20).map(({ path, kind }) => `${quote(path)} (${kind})`);
        throw new GatefoldError(
          'CONFLICT',
          `Nothing was undone, because of later work at ${named.join(', ')}.`,
        );
      }
      const replacesWork = request.kind === 'restore' || (onConflict === 'overwrite' && conflicts.length > 0);
      if (!undoable && replacesWork && options.signature === undefined) {
        throw new GatefoldError(
          'LIMIT',
          'The later work does not fit among the kept versions, so nothing was undone. Move it aside first.',
        );
      }
      if (steps.length === 0) return null;
      const id = newChangeId();
      // After a partial undo, the rest can still be undone.
      const whole = undoes.length > 0 && (onConflict !== 'skip' || conflicts.length === 0);
      const change = {
        id,
        client: 'Gatefold',
        connection: 'user',
        tool: toolOf[request.kind],
        folders,
        undoable,
        undoes: whole ? undoes : undefined,
        steps,
      };
      await this.#store.commit(
        { ...change, decision: 'approved' },
        { ...options, settings: this.#settings.read() },
      );
      return id;
    });
  }

  usage(): number {
    return this.#store.versions.usage();
  }

  purge(): Promise<void> {
    return this.#store.exclusively(undefined, () => this.#store.retention.purge());
  }

  /** Recovery, then pruning. */
  async maintain(): Promise<void> {
    await this.#store.upkeep(this.#settings.read());
  }

  async #plan(request: UndoRequest, onConflict: ConflictChoice, signal?: AbortSignal) {
    const version = request.kind === 'restore' ? await this.#version(request.path, request.hash) : undefined;
    const records = request.kind === 'restore' ? [] : await this.#recordsFor(request);
    const lost = records.find(({ undoable }) => !undoable);
    if (lost)
      throw new GatefoldError(
        'LIMIT',
        `The change of ${lost.time} cannot be undone: its old content was too large to keep.`,
      );
    const folders = [...new Set(records.flatMap((record) => record.folders))];
    // The file may have been moved to another folder since that version.
    if (request.kind === 'restore')
      folders.push(
        version?.record.folders.find((folder) => paths.contains(folder, request.path)) ??
          paths.path.dirname(request.path),
      );
    const plan = new UndoPlan(draftOf(folders, signal), this.#store.versions, onConflict);
    for (const { steps } of records) await plan.reverse(steps);
    if (version && request.kind === 'restore') await plan.restore(request.path, version.file);
    const steps = await plan.finish();
    const undoable = await this.#store.retention.fits(steps, this.#settings.read().versions, plan.draft.pace);
    return { steps, conflicts: plan.conflicts, folders, undoable, undoes: records.map(({ id }) => id) };
  }

  async #version(path: string, hash: string) {
    for await (const version of pastVersions(this.#store.journal, path))
      if (version.file.hash === hash) return version;
    throw new GatefoldError('NOT_FOUND', `That version of ${quote(path)} is no longer kept.`);
  }

  /** Newest first. */
  async #recordsFor(request: Exclude<UndoRequest, { kind: 'restore' }>): Promise<ChangeRecord[]> {
    if (request.kind === 'change') {
      const found = await this.#find(request.changeId);
      if (!found)
        throw new GatefoldError(
          'NOT_FOUND',
          `No applied change ${quote(request.changeId)} is kept. "gatefold log" lists the changes with their ids.`,
        );
      return found.undoneBy ? [] : [found.record];
    }
    const since = new Date(request.since).toISOString();
    const days = this.#store.journal.days().filter((day) => day >= dayOf(since));
    const records = [];
    for await (const { record, undoneBy } of this.#withUndoers(
      `"client":${JSON.stringify(request.client)}`,
      days,
    )) {
      if (record.client === request.client && record.time >= since && !undoneBy) records.push(record);
    }
    return records;
  }

  async #find(changeId: string) {
    for await (const found of this.#withUndoers(changeId)) if (found.record.id === changeId) return found;
    return undefined;
  }

  /** The changes whose lines hold `needle`, newest first, each with the undo that stands against it. */
  async *#withUndoers(needle: string, days?: string[]) {
    const undoers = new Map<string, string>();
    for await (const record of this.#store.journal.newestFirst(
      (line) => line.includes(needle) || line.includes('"undoes":'),
      days,
    )) {
      const undoneBy = undoers.get(record.id);
      if (!undoneBy) for (const id of record.undoes ?? []) undoers.set(id, record.id);
      yield { record, undoneBy };
    }
  }
}
