// Stands in for the user: the app's real end of the approval link, answered by the test.
import { once } from 'node:events';
import type { ConnectionInfo } from '../../src-server/contract/connection.ts';
import type { ChangeRequest } from '../../src-server/contract/review.ts';
import { listenForQuestions } from '../../src-server/link/listener.ts';

export interface Card {
  request: ChangeRequest;
  connection: ConnectionInfo;
  approve(): void;
  deny(reason?: string): void;
  grant(): void;
  withdrawn: Promise<unknown>;
}

export async function startApprover(home: string) {
  const cards: Card[] = [];
  const waiters = new Map<number, (card: Card) => void>();
  let taken = 0;
  const close = await listenForQuestions(home, null, ({ request, connection, withdrawn, answer }) => {
    const card: Card = {
      request,
      connection,
      approve: () => answer({ kind: 'approved' }),
      deny: (reason) => answer({ kind: 'denied', reason }),
      grant: () => answer({ kind: 'grant' }),
      withdrawn: once(withdrawn, 'abort'),
    };
    waiters.get(cards.length)?.(card);
    cards.push(card);
  });
  return {
    /** Every card so far, oldest first. */
    cards,
    /** The oldest card that `next` has not given yet. */
    next(): Promise<Card> {
      const place = taken++;
      return new Promise((resolve) => (cards[place] ? resolve(cards[place]) : waiters.set(place, resolve)));
    },
    close,
  };
}
