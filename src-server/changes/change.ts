// The life of one change that a client asked for: plan, ask if need be, plan again under the lock, commit.
import { randomBytes } from 'node:crypto';
import type { ConnectionInfo } from '../contract/connection.ts';
import { GatefoldError } from '../contract/errors.ts';
import type { LogEntry } from '../contract/log.ts';
import type { AskReason, ChangeRequest, Decision } from '../contract/review.ts';
import type { Settings } from '../contract/settings.ts';
import { versionOf } from '../sandbox/open-file.ts';
import { Pace } from '../sandbox/pace.ts';
import { quote } from '../sandbox/path-rules.ts';
import type { Policy } from '../sandbox/policy.ts';
import { PathSet } from '../sandbox/step.ts';
import { dayMs } from './places.ts';
import { type Plan, Planner } from './planner.ts';
import type { Reads } from './reads.ts';
import { signatureOf } from './record.ts';
import type { Store } from './store.ts';
import { viewSteps } from './view.ts';

export interface Surroundings {
  store: Store;
  reads: Reads;
  info(): ConnectionInfo;
  /** Throws while Gatefold is paused, or its settings are unreadable. */
  policy(): Policy;
  brake: Partial<Settings['brake']>;
  ask(request: ChangeRequest, signal: AbortSignal): Promise<Decision>;
}

/** What a change needs of the others on its connection. */
export interface Queue {
  /** The earlier change that has yet to be decided, and overlaps this path. */
  ahead(real: string): Promise<unknown> | undefined;
  /** Called when the change starts to wait for the user, or for a change that does. May refuse. */
  waits(): void;
}

type Approval = { kind: 'approved' | 'grant'; signature: string; shown: AskReason[] };
type Attempt =
  | { answer: string }
  | { after: Promise<unknown> }
  | { planner: Planner; signature: string; undoable: boolean };

export const newChangeId = (): string => randomBytes(8).toString('hex');

const reasonWords: Record<AskReason['kind'], (path: string) => string> = {
  guarded: (path) => `${path} is guarded, as it can make programs run code or steer an agent`,
  'read-in-part': (path) => `only a part of ${path} was read (read all of it first, or use edit_file)`,
  'changed-since-read': (path) => `${path} has changed since it was read (read it again first)`,
  'cannot-undo': () => 'the old content does not fit among the kept versions, so it cannot be undone',
  brake: () => 'more has changed within an hour than the brake allows (see --brake-files and --brake-bytes)',
};

export class Change {
  readonly id = newChangeId();
  readonly tool: string;
  readonly claims = new PathSet();
  readonly withdrawal = new AbortController();
  /** For the log. */
  paths: string[] = [];
  decision: LogEntry['decision'];
  /** Whether it has been committed, and so logged. */
  applied = false;
  asking = false;
  /** Why it asks whatever the access level, in words for the model. */
  why = '';
  readonly #around: Surroundings;

  constructor(tool: string, around: Surroundings) {
    this.tool = tool;
    this.#around = around;
  }

  async run(plan: Plan, queue: Queue): Promise<string> {
    const { signal } = this.withdrawal;
    let approval: Approval | undefined;
    for (;;) {
      const attempt = await this.#around.store.exclusively(signal, () =>
        this.#attempt(plan, queue, approval),
      );
      if ('answer' in attempt) return attempt.answer;
      queue.waits();
      this.asking = true;
      if ('after' in attempt)
        await Promise.race([
          attempt.after,
          new Promise((resolve) => signal.addEventListener('abort', resolve)),
        ]);
      else approval = await this.#ask(attempt);
      this.asking = false;
    }
  }

  async #attempt(plan: Plan, queue: Queue, approval: Approval | undefined): Promise<Attempt> {
    const { store, reads, brake, info } = this.#around;
    const { signal } = this.withdrawal;
    const policy = this.#around.policy();
    let after: Promise<unknown> | undefined;
    const planner = new Planner(policy, reads, signal, (real) => {
      store.recovery.assertSettled(real);
      this.claims.add(real);
      if (!approval) after ??= queue.ahead(real);
    });
    this.paths = planner.paths;
    const {
      judgement,
      draft: { steps },
    } = planner;
    let answer;
    try {
      answer = await plan(planner);
      judgement.finish();
    } catch (error) {
      // It may have failed only because it builds on the change ahead.
      if (after) return { after };
      const stale = ['NOT_FOUND', 'ALREADY_EXISTS', 'NO_MATCH', 'SEVERAL_MATCHES', 'NOT_EMPTY'];
      throw approval && error instanceof GatefoldError && stale.includes(error.code)
        ? this.#conflict()
        : error;
    }
    if (after) return { after };
    if (steps.length === 0) return { answer };

    if (approval && approval.signature !== signatureOf(steps)) throw this.#conflict();
    const { settings } = policy;
    if (approval?.kind !== 'approved') {
      // Where the settings cover a path, the command line can only tighten the brake.
      const limit = (name: 'files' | 'bytes') =>
        Math.min(brake[name] ?? settings.brake[name], judgement.inSettings ? settings.brake[name] : Infinity);
      if (store.brake.stops(steps, { files: limit('files'), bytes: limit('bytes') }))
        judgement.askBecause({ kind: 'brake' });
    }
    const undoable = await store.retention.fits(steps, settings.versions, new Pace(signal));
    if (!undoable) judgement.askBecause({ kind: 'cannot-undo' });
    const unseen = judgement.reasons.some(
      ({ kind }) => approval?.kind !== 'approved' || !approval.shown.some((reason) => reason.kind === kind),
    );
    if (unseen || (judgement.asks && !approval)) return { planner, signature: signatureOf(steps), undoable };

    const { id: connection, client } = info();
    const decision = approval?.kind ?? 'auto';
    this.decision = decision;
    await store.commit(
      {
        id: this.id,
        client,
        connection,
        tool: this.tool,
        decision,
        folders: [...judgement.folders],
        undoable,
        steps,
      },
      { settings, signal },
    );
    this.applied = true;
    this.#noteOwnWork(planner);
    return { answer };
  }

  async #ask({ planner, signature, undoable }: Extract<Attempt, { planner: Planner }>): Promise<Approval> {
    const { judgement, draft, policy } = planner;
    const { reasons } = judgement;
    const words = reasons.slice(0, 3).map(({ kind, path }) => reasonWords[kind](quote(path ?? '')));
    this.why = words.length > 0 ? ` It needs the user's approval because ${words.join(', and ')}.` : '';
    const request: ChangeRequest = {
      id: this.id,
      tool: this.tool,
      operations: await viewSteps(draft.steps, this.#around.store.versions, (path) =>
        judgement.guarded.overlaps(path),
      ),
      reasons,
      folders: [...judgement.folders],
      undoUntil: undoable ? new Date(Date.now() + policy.settings.versions.days * dayMs).toISOString() : null,
    };
    const decision = await this.#around.ask(request, this.withdrawal.signal).catch((error: unknown) => {
      throw error instanceof GatefoldError && error.code === 'NOBODY_TO_ASK'
        ? new GatefoldError(error.code, error.message + this.why)
        : error;
    });
    this.decision = decision.kind;
    if (decision.kind === 'approved' || (decision.kind === 'grant' && reasons.length === 0))
      return { kind: decision.kind, signature, shown: reasons };
    const reason = decision.kind === 'denied' ? decision.reason?.trim() : undefined;
    throw new GatefoldError(
      'DENIED_BY_USER',
      `The user denied this change, and nothing was written. ${reason ? 'Follow their reason.' : 'Ask them what they would like instead.'}`,
      reason || undefined,
    );
  }

  #conflict(): GatefoldError {
    const subject = this.paths.length === 1 ? quote(this.paths[0] ?? '') : 'One of the files';
    return new GatefoldError(
      'CONFLICT',
      `${subject} changed while the user was deciding, so nothing was written. Look at it again, then redo the change.`,
    );
  }

  /** A connection's own changes must not make a file look changed since it was read. */
  #noteOwnWork({ draft, wholeWrites }: Planner): void {
    const { reads } = this.#around;
    for (const step of draft.steps) {
      if (step.kind === 'move') reads.moved(step.from, step.path);
      else if (step.after?.kind !== 'file' || !step.after.written) reads.moved(step.path);
      else if (wholeWrites.has(step.after)) reads.wrote(step.path, step.after.written);
      else if (step.before?.kind === 'file')
        reads.edited(
          step.path,
          step.before.written ?? (step.before.found ? versionOf(step.before.found.stats) : ''),
          step.after.written,
        );
    }
  }
}
