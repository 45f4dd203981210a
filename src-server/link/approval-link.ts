// The server's end of the link. One serves one MCP connection, since the app ties grants to the socket.
import type { ConnectionInfo } from '../contract/connection.ts';
import { GatefoldError } from '../contract/errors.ts';
import type { ChangeRequest, Decision } from '../contract/review.ts';
import { type ToApp, toServerSchema } from './protocol.ts';
import { nobodyToAsk, reachApp } from './reach-app.ts';
import type { Wire } from './wire.ts';

interface Waiter {
  resolve(decision: Decision): void;
  reject(error: unknown): void;
}

export class ApprovalLink {
  readonly #home: string;
  readonly #info: () => ConnectionInfo;
  readonly #closing = new AbortController();
  readonly #waiting = new Map<number, Waiter>();
  #wire: Promise<Wire> | undefined;
  #tickets = 0;

  constructor(home: string, info: () => ConnectionInfo) {
    this.#home = home;
    this.#info = info;
  }

  /** Shows a card and waits for the user. Aborting withdraws the card and rejects with the signal's reason. */
  async ask(request: ChangeRequest, signal: AbortSignal): Promise<Decision> {
    signal.throwIfAborted();
    this.#closing.signal.throwIfAborted();
    const ticket = ++this.#tickets;
    const decision = new Promise<Decision>((resolve, reject) => {
      this.#waiting.set(ticket, { resolve, reject });
    });
    const fail = (error: unknown) => this.#take(ticket)?.reject(error);
    const opened = (this.#wire ??= this.#open());
    const send = (message: ToApp) =>
      opened
        .then((wire) => {
          if (message.kind === 'withdraw' || this.#waiting.has(ticket)) wire.send(message);
        })
        .catch(fail);
    const withdraw = () => {
      fail(signal.reason);
      void send({ kind: 'withdraw', ticket });
    };

    void send({ kind: 'ask', ticket, request, connection: this.#info() });
    signal.addEventListener('abort', withdraw);
    return decision.finally(() => signal.removeEventListener('abort', withdraw));
  }

  /** Withdraws every card, and ends the connection's grants. */
  close(): void {
    this.#closing.abort(new GatefoldError('CANCELLED', 'The client disconnected. Nothing was changed.'));
    this.#wire?.then((wire) => wire.close()).catch(() => {});
    this.#failAll(this.#closing.signal.reason);
  }

  #open(): Promise<Wire> {
    const opened = reachApp(this.#home, this.#closing.signal);
    opened
      .then((wire) => this.#listen(wire))
      .catch((error: unknown) => {
        this.#wire = undefined;
        this.#failAll(error);
      });
    return opened;
  }

  async #listen(wire: Wire): Promise<never> {
    try {
      for (;;) {
        const { ticket, decision } = await wire.receive(toServerSchema);
        this.#take(ticket)?.resolve(decision);
      }
    } catch {
      wire.close();
      throw nobodyToAsk(
        'the Gatefold app closed before the user had decided',
        'Send the change again to ask once more.',
      );
    }
  }

  #take(ticket: number): Waiter | undefined {
    const waiter = this.#waiting.get(ticket);
    this.#waiting.delete(ticket);
    return waiter;
  }

  #failAll(error: unknown): void {
    for (const ticket of this.#waiting.keys()) this.#take(ticket)?.reject(error);
  }
}
