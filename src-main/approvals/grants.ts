// "Allow this client's changes in this subfolder for a while."
import { randomUUID } from 'node:crypto';
import { dirname, normalize } from 'node:path';
import type { Question } from '../../src-server/link/listener.ts';
import type { Handlers } from '../ipc/serve.ts';
import type { Topics } from '../ipc/topics.ts';
import type { Grant } from '../ipc/views.ts';
import { liesIn } from '../lies-in.ts';

/** The innermost folder that holds every path of the change, or null where no grant may answer it. */
export function grantFolderOf({
  request,
  connection,
}: Pick<Question, 'request' | 'connection'>): string | null {
  if (request.reasons.length > 0 || connection.transport === 'sessionless') return null;
  if (request.operations.some(({ warnings }) => warnings.includes('guarded'))) return null;
  const paths = request.operations.flatMap(({ path, destination }) =>
    [path, destination ?? path].map(normalize),
  );
  if (paths[0] === undefined) return null;
  for (let folder = dirname(paths[0]); folder !== dirname(folder); folder = dirname(folder)) {
    if (!paths.every((path) => liesIn(path, folder))) continue;
    return request.folders.some((allowed) => folder === allowed || liesIn(folder, allowed)) ? folder : null;
  }
  return request.folders.find((drive) => paths.every((path) => liesIn(path, drive))) ?? null;
}

export class Grants {
  readonly #topics: Topics;
  readonly #given = new Map<string, { grant: Grant; link: AbortSignal; end: () => void }>();

  constructor(topics: Topics) {
    this.#topics = topics;
  }

  /** It belongs to the question's socket. Another client that reports the same name gets nothing from it. */
  give({ connection, link }: Question, folder: string, minutes: number | null): void {
    const id = randomUUID();
    const until = minutes === null ? null : new Date(Date.now() + minutes * 60_000).toISOString();
    const end = () => {
      clearTimeout(timer);
      link.removeEventListener('abort', end);
      this.#given.delete(id);
      this.#topics.changed('grants');
    };
    const timer = minutes === null ? undefined : setTimeout(end, minutes * 60_000);
    link.addEventListener('abort', end);
    this.#given.set(id, { grant: { id, connection, folder, until }, link, end });
    this.#topics.changed('grants');
  }

  covers(question: Question): boolean {
    const own = this.#standing().filter(({ link }) => link === question.link);
    const needed = own.length > 0 ? grantFolderOf(question) : null;
    return (
      needed !== null && own.some(({ grant }) => needed === grant.folder || liesIn(needed, grant.folder))
    );
  }

  /** Timers stand still while the computer sleeps, so the clock decides. */
  #standing() {
    return [...this.#given.values()].filter(
      ({ grant }) => !grant.until || Date.parse(grant.until) > Date.now(),
    );
  }

  readonly handlers: Handlers<'grants:'> = {
    'grants:list': () => this.#standing().map(({ grant }) => grant),
    'grants:revoke': ({ id }) => this.#given.get(id)?.end(),
  };
}
