// One connection's changes, for as long as the user takes: waiting, retries, order and withdrawal.
import { asGatefoldError, GatefoldError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import type { LogEntry } from '../contract/log.ts';
import { hashOf } from '../sandbox/entry.ts';
import { cancelled } from '../sandbox/pace.ts';
import { Change, type Surroundings } from './change.ts';
import type { Plan } from './planner.ts';

/** Where a change stands when a call answers. */
export type Standing = { id: string } & (
  | { state: 'done'; answer: string }
  | { state: 'failed'; error: GatefoldError }
  | { state: 'asking' | 'working'; why: string }
);

export type Note = Pick<LogEntry, 'tool' | 'paths' | 'changeId' | 'decision'> & {
  error?: GatefoldError;
  waiting?: boolean;
};

interface Ticket {
  change: Change;
  key: string;
  end: Promise<Standing>;
  /** Settles when it ends or first waits. Until then an equal call is another change, not a retry. */
  paused: Promise<unknown>;
  pause(): void;
  waits: boolean;
  ended: boolean;
  delivered: boolean;
  callers: number;
}

const mostRemembered = 500;
const waitMs = Number(process.env.GATEFOLD_APPROVAL_WAIT_MS) || limits.approvalWaitMs;

export class Desk {
  readonly #around: Surroundings;
  readonly #log: (note: Note) => void;
  readonly #tickets = new Map<string, Ticket>();
  readonly #open = new Set<Ticket>();
  /** By key, the changes whose end the client has not heard. */
  readonly #unheard = new Map<string, Ticket>();

  constructor(around: Surroundings, log: (note: Note) => void) {
    this.#around = around;
    this.#log = log;
  }

  get busy(): boolean {
    return this.#open.size > 0;
  }

  /** Starts a change, or joins the same one. Logs the call. */
  async submit(tool: string, args: unknown, plan: Plan, signal: AbortSignal): Promise<Standing> {
    const key = hashOf(Buffer.from(JSON.stringify([tool, args])));
    const until = performance.now() + waitMs;
    const earlier = this.#unheard.get(key);
    if (earlier) await within(earlier.paused, until, signal);
    const joined = earlier?.waits && !earlier.delivered && !earlier.change.withdrawal.signal.aborted;
    const ticket = joined ? earlier : this.#start(tool, key, plan);
    const { change } = ticket;
    ticket.callers++;
    const standing = await this.#await(ticket, until, signal);
    if (--ticket.callers === 0 && signal.aborted) change.withdrawal.abort(cancelled());
    const waiting = !ticket.ended && !signal.aborted;
    if (waiting || joined) this.#log({ tool, paths: change.paths, changeId: change.id, waiting });
    return standing;
  }

  status(id: string, signal: AbortSignal): Promise<Standing> {
    const ticket = this.#tickets.get(id);
    if (ticket) return this.#await(ticket, performance.now() + waitMs, signal);
    throw new GatefoldError(
      'NOT_FOUND',
      `This connection has no change ${JSON.stringify(id.slice(0, 100))}. Look at the file to see whether it changed.`,
    );
  }

  /** Withdraws what is undecided, and waits for what is being committed. */
  async close(): Promise<void> {
    for (const { change } of this.#open) change.withdrawal.abort(cancelled());
    await Promise.all([...this.#open].map(({ end }) => end));
  }

  #start(tool: string, key: string, plan: Plan): Ticket {
    const change = new Change(tool, this.#around);
    const { id } = change;
    const ahead = [...this.#open];
    let pause = () => {};
    const paused = new Promise<void>((resolve) => (pause = resolve));
    const end = change
      .run(plan, {
        ahead: (real) => ahead.findLast((other) => !other.ended && other.change.claims.overlaps(real))?.end,
        waits: () => {
          if (
            !ticket.waits &&
            [...this.#open].filter((other) => other.change.asking).length >= limits.pendingChanges
          ) {
            throw new GatefoldError(
              'LIMIT',
              `${limits.pendingChanges} changes are already waiting for the user. Wait for those, and use apply_changes for many at once.`,
            );
          }
          ticket.pause();
        },
      })
      .then(
        (answer): Standing => ({ id, state: 'done', answer }),
        (error: unknown): Standing => ({ id, state: 'failed', error: asGatefoldError(error) }),
      )
      .then((standing) => {
        ahead.length = 0;
        ticket.ended = true;
        this.#open.delete(ticket);
        pause();
        if (!change.applied) this.#logEnd(change, standing);
        return standing;
      });
    const ticket: Ticket = {
      change,
      key,
      end,
      paused,
      waits: false,
      ended: false,
      delivered: false,
      callers: 0,
      pause() {
        ticket.waits = true;
        pause();
      },
    };
    this.#open.add(ticket);
    this.#unheard.set(key, ticket);
    this.#tickets.set(id, ticket);
    for (const old of this.#tickets.values()) {
      if (this.#tickets.size <= mostRemembered) break;
      if (old.ended && this.#tickets.delete(old.change.id)) this.#forget(old);
    }
    return ticket;
  }

  #logEnd({ tool, paths, id, decision }: Change, standing: Standing): void {
    this.#log({
      tool,
      paths: [...new Set(paths)],
      changeId: id,
      decision,
      ...(standing.state === 'failed' && { error: standing.error }),
    });
  }

  #forget(ticket: Ticket): void {
    ticket.delivered = true;
    if (this.#unheard.get(ticket.key) === ticket) this.#unheard.delete(ticket.key);
  }

  async #await(ticket: Ticket, until: number, signal: AbortSignal): Promise<Standing> {
    const standing = await within(ticket.end, until, signal);
    if (standing && !signal.aborted) this.#forget(ticket);
    if (standing) return standing;
    ticket.pause();
    const { id, asking, why } = ticket.change;
    return { id, state: asking ? 'asking' : 'working', why };
  }
}

/** The promise's value, or undefined at the deadline or once cancelled. */
function within<T>(promise: Promise<T>, until: number, signal: AbortSignal): Promise<T | undefined> {
  return new Promise((resolve) => {
    const settle = (value?: T) => {
      clearTimeout(timer);
      signal.removeEventListener('abort', giveUp);
      resolve(value);
    };
    const giveUp = () => settle();
    const timer = setTimeout(giveUp, signal.aborted ? 0 : Math.ceil(until - performance.now()));
    signal.addEventListener('abort', giveUp);
    void promise.then(settle);
  });
}
