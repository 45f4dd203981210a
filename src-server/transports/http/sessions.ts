import type { ServerResponse } from 'node:http';
import type { ConnectionInfo } from '../../contract/connection.ts';
import type { Connection } from '../../server/connection.ts';
import type { Gateway } from '../../server/gateway.ts';
import { Refusal } from './answers.ts';
import { httpLimits } from './limits.ts';

/** What speaks one of the HTTP transports for a session. */
interface Speaker {
  close(): unknown;
}

/** One client's stay: it lasts while a request is open, and for a while after. */
export class Session<Kind extends Speaker = Speaker> {
  readonly speaker: Kind;
  readonly connection: Connection;
  #onEnd: (() => void) | undefined;
  #openRequests = 0;
  #idleSince = Date.now();
  #leaving = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(connection: Connection, speaker: Kind, onEnd: () => void) {
    this.connection = connection;
    this.speaker = speaker;
    this.#onEnd = onEnd;
    this.#rest();
  }

  /** Keeps the session for as long as the response is open. */
  hold(response: ServerResponse, { isLifeline = false } = {}): void {
    clearTimeout(this.#timer);
    this.#openRequests += 1;
    this.#leaving = false;
    response.once('close', () => {
      // Most clients quit without a DELETE. All that shows is that their event stream closes.
      if (isLifeline) this.#leaving = true;
      this.#openRequests -= 1;
      this.#idleSince = Date.now();
      if (this.#openRequests === 0) this.#rest();
    });
  }

  /** For how long nobody has had a use for it: the session with the most gives way to a new one. */
  unusedMs(): number {
    if (this.#openRequests > 0) return 0;
    if (this.#leaving) return Infinity;
    return this.connection.hasPendingChanges() ? 0 : Date.now() - this.#idleSince;
  }

  end(): void {
    const onEnd = this.#onEnd;
    if (!onEnd) return;
    this.#onEnd = undefined;
    clearTimeout(this.#timer);
    onEnd();
    // One client's untidy end must not stop the server for the others.
    void Promise.allSettled([this.connection.close(), this.speaker.close()]);
  }

  /** A period that began with a change pending earns another, in which the client can fetch the outcome. */
  #rest(): void {
    if (!this.#onEnd) return;
    const earnsMore =
      !this.#leaving &&
      this.connection.hasPendingChanges() &&
      Date.now() - this.#idleSince + httpLimits.idleMs < httpLimits.idleWithPendingChangeMs;
    this.#timer = setTimeout(
      () => (earnsMore ? this.#rest() : this.end()),
      this.#leaving ? httpLimits.reopenStreamMs : httpLimits.idleMs,
    ).unref();
  }
}

/** The sessions of all three transports, under one cap. */
export class Sessions {
  readonly #all = new Map<string, Session>();
  readonly #gateway: Gateway;

  constructor(gateway: Gateway) {
    this.#gateway = gateway;
  }

  /** A key finds only a session of its own transport. */
  find<Kind extends Speaker>(key: string, kind: new (...args: never[]) => Kind): Session<Kind> | undefined {
    const session = this.#all.get(key);
    return session?.speaker instanceof kind ? (session as Session<Kind>) : undefined;
  }

  open<Kind extends Speaker>(
    key: string,
    transport: ConnectionInfo['transport'],
    makeSpeaker: (connection: Connection) => Kind,
  ): Session<Kind> {
    if (this.#all.size >= httpLimits.sessions) this.#makeRoom();
    const connection = this.#gateway.connect(transport);
    const session = new Session(connection, makeSpeaker(connection), () => this.#all.delete(key));
    this.#all.set(key, session);
    return session;
  }

  endAll(): void {
    for (const session of this.#all.values()) session.end();
  }

  #makeRoom(): void {
    const stalest = [...this.#all.values()].reduce((a, b) => (b.unusedMs() > a.unusedMs() ? b : a));
    if (stalest.unusedMs() >= httpLimits.yieldAfterMs) return stalest.end();
    throw new Refusal(
      503,
      `Gatefold serves at most ${httpLimits.sessions} sessions at once. End one first.`,
      {
        headers: { 'retry-after': String(httpLimits.yieldAfterMs / 1000) },
      },
    );
  }
}

export const sessionEnded = () =>
  new Refusal(404, 'This session has ended or never existed. Connect again.', { code: -32_001 });
