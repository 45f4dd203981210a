// The cards that wait for the user.
import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { GatefoldError } from '../../src-server/contract/errors.ts';
import type { Decision } from '../../src-server/contract/review.ts';
import type { Question } from '../../src-server/link/listener.ts';
import type { Handlers } from '../ipc/serve.ts';
import type { Topics } from '../ipc/topics.ts';
import type { Approval } from '../ipc/views.ts';
import { grantFolderOf, type Grants } from './grants.ts';

export class Approvals extends EventEmitter<{ card: [Approval] }> {
  readonly #topics: Topics;
  readonly #grants: Grants;
  readonly #open = new Map<string, { card: Approval; question: Question }>();

  constructor(topics: Topics, grants: Grants) {
    super();
    this.#topics = topics;
    this.#grants = grants;
  }

  get count(): number {
    return this.#open.size;
  }

  receive(question: Question): void {
    if (this.#grants.covers(question)) return question.answer({ kind: 'grant' });
    const card: Approval = {
      ...question.request,
      // The app's own id, so that a click can only ever answer the very card that was on screen.
      id: randomUUID(),
      connection: question.connection,
      askedAt: new Date().toISOString(),
      grantFolder: grantFolderOf(question),
    };
    this.#open.set(card.id, { card, question });
    question.withdrawn.addEventListener('abort', () => this.#remove(card.id));
    this.#topics.changed('approvals');
    this.emit('card', card);
  }

  /** Denies the card of a change, if it is still open. */
  denyChange(changeId: string): void {
    for (const [id, { question }] of this.#open) {
      if (question.request.id === changeId) this.#answer(id, { kind: 'denied' });
    }
  }

  /** A card that was withdrawn meanwhile is passed over. */
  #answer(id: string, decision: Decision): void {
    this.#open.get(id)?.question.answer(decision);
    this.#remove(id);
  }

  #remove(id: string): void {
    if (this.#open.delete(id)) this.#topics.changed('approvals');
  }

  readonly handlers: Handlers<'approvals:'> = {
    'approvals:list': ({ known }) =>
      [...this.#open].map(([id, { card }]) => (known.includes(id) ? id : card)),
    'approvals:decide': ({ ids, approve, reason }) => {
      const denial: Decision = { kind: 'denied', reason: reason?.trim() || undefined };
      for (const id of ids) this.#answer(id, approve ? { kind: 'approved' } : denial);
    },
    'approvals:grant': ({ id, minutes }) => {
      const open = this.#open.get(id);
      if (!open) return;
      const folder = open.card.grantFolder;
      if (folder === null) throw new GatefoldError('NOT_ALLOWED', 'A change of this kind always asks.');
      this.#grants.give(open.question, folder, minutes);
      this.#answer(id, { kind: 'approved' });
      for (const [other, { question }] of this.#open) {
        if (this.#grants.covers(question)) this.#answer(other, { kind: 'grant' });
      }
    },
  };
}
