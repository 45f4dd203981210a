import { GatefoldError } from '../contract/errors.ts';
import type { AskReason } from '../contract/review.ts';
import { guardedRules } from '../sandbox/guarded.ts';
import { quote } from '../sandbox/path-rules.ts';
import { type Policy, refusal } from '../sandbox/policy.ts';
import { PathSet } from '../sandbox/step.ts';

type Action = 'create' | 'create-folder' | 'change';

const mostNamed = 20;

const notesOnly = (asked: string) =>
  new GatefoldError(
    'NOT_ALLOWED',
    `Access denied - at ${quote(asked)} only new .md files can be created (write_file makes their folders). Nothing there is ever changed.`,
  );

const holdsHidden = (asked: string, consequence: string) =>
  new GatefoldError(
    'HIDDEN',
    `Access denied - ${quote(asked)} ${consequence} something that is hidden by a rule. Work on its visible files one by one, or ask the user.`,
  );

/** Policy's answer to a whole change, gathered path by path. The strictest rule wins. */
export class Judgement {
  /** Whether an access level asks. A grant may answer for that, but not for `reasons`. */
  asks = false;
  inSettings = false;
  readonly reasons: AskReason[] = [];
  readonly guarded = new PathSet();
  readonly folders = new Set<string>();
  readonly #policy: Policy;
  readonly #notes = new PathSet();
  readonly #noteFolders = new Map<string, string>();

  constructor(policy: Policy) {
    this.#policy = policy;
  }

  askBecause(reason: AskReason): void {
    const alike = this.reasons.filter(({ kind }) => kind === reason.kind);
    if (alike.length < mostNamed && !alike.some(({ path }) => path === reason.path))
      this.reasons.push(reason);
  }

  /** `links` led to the path: a guarded name stays guarded when it is a link. */
  permit(real: string, action: Action, asked: string, links: string[]): void {
    if (this.#policy.closed(real)) throw holdsHidden(asked, 'holds, or would become,');
    this.#permitLevel(real, action, asked, links);
  }

  permitMove(from: string, to: string, asked: string, links: string[]): void {
    const [was, becomes] = [this.#policy.closed(from), this.#policy.closed(to)];
    if (was?.kind === 'unreachable' || becomes?.kind === 'unreachable' || !was !== !becomes) {
      throw holdsHidden(asked, 'cannot be moved there: that would uncover or make');
    }
    this.#permitLevel(from, 'change', asked, links, was !== undefined);
    this.#permitLevel(to, 'change', asked, links, was !== undefined);
  }

  /** Call once the whole change is planned. */
  finish(): void {
    for (const [folder, asked] of this.#noteFolders)
      if (!this.#notes.holdsAnyBelow(folder)) throw notesOnly(asked);
  }

  #permitLevel(real: string, action: Action, asked: string, links: string[], hidden = false): void {
    const root = this.#policy.rootOf(real);
    if (!root) throw refusal({ kind: 'outside' }, asked);
    const level = this.#policy.levelAt(real);
    if (level.access === 'read-only') {
      throw new GatefoldError(
        'NOT_ALLOWED',
        `Access denied - ${quote(asked)} is in a read-only folder. Only the user can change that.`,
      );
    }
    if (level.access === 'notes') {
      if (action === 'create-folder') this.#noteFolders.set(real, asked);
      else if (action === 'create' && /\.md$/i.test(real)) this.#notes.add(real);
      else throw notesOnly(asked);
    }
    this.asks ||= level.asks;
    this.inSettings ||= level.inSettings;
    this.folders.add(root.real);
    if ((level.guardedBy ?? links.find((link) => guardedRules.match(link))) && !this.guarded.overlaps(real)) {
      this.guarded.add(real);
      // A refusal repeats the reasons to the model, which must not learn a hidden name.
      this.askBecause({ kind: 'guarded', path: hidden ? asked : real });
    }
  }
}
