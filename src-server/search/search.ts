import { withTimeLimit } from '../documents/time-limit.ts';
import { spellBelow } from '../sandbox/locate.ts';
import type { Pace } from '../sandbox/pace.ts';
import { paths } from '../sandbox/path-rules.ts';
import type { Place } from '../sandbox/resolve.ts';
import { findMatches } from './matcher.ts';
import { mostNominees, nominate, type Nominees, type Scope } from './nominate.ts';
import { Omissions } from './omissions.ts';
import type { Page, Results } from './results.ts';
import type { Query } from './ripgrep.ts';
import type { Candidate } from './searchable-text.ts';

/** The rest of the time is for reading what has been nominated by then. */
const nominatingShare = 0.8;
/** The rest is for matching what has been read by then, such as the first half of a long document. */
const readingShare = 0.95;

export interface Search extends Scope {
  starts: Place[];
  query: Query;
  page: Page;
}

/** Text files come before documents, so that slow documents cannot use up their time. */
async function* candidates(
  { starts, policy }: Search,
  nominating: Promise<Nominees[]>,
): AsyncGenerator<Candidate> {
  const nominated = await nominating;
  for (const kind of ['texts', 'documents'] as const) {
    for (const [index, start] of starts.entries()) {
      if (start.kind !== 'folder' && kind === 'texts')
        yield { real: start.real, spelled: start.spelled, named: true };
      for (const below of nominated[index]?.[kind] ?? []) {
        const real = paths.path.join(start.real, below);
        if (!paths.contains(start.real, real) || policy.closed(real)) continue;
        yield { real, spelled: spellBelow(start.spelled, below), named: false };
      }
    }
  }
}

/** The matches, and a line for each thing that was not searched. */
export function search(asked: Search, pace: Pace): Promise<{ results: Results; notes: string[] }> {
  return withTimeLimit(pace.remainingMs, pace.signal, async (signal) => {
    const folders = asked.starts.filter(({ kind }) => kind === 'folder');
    const nominating = withTimeLimit(pace.remainingMs * nominatingShare, signal, (limited) =>
      Promise.all(folders.map(({ real }) => nominate(asked, real, asked.query, limited))),
    );
    const omissions = new Omissions();
    const [nominated, { results, finished }] = await Promise.all([
      nominating,
      withTimeLimit(pace.remainingMs * readingShare, signal, (limited) => {
        const reading = { omissions, platform: asked.platform, signal: limited };
        return findMatches(asked.query, asked.page, candidates(asked, nominating), reading, signal);
      }),
    ]);

    const notes = omissions.lines();
    if (!finished || nominated.some((each) => !each.finished)) {
      notes.unshift(
        '[Partial: the search was stopped before it had seen everything. Narrow it with path or pattern, or repeat it: documents already read are quick the next time.]',
      );
    } else if (!results.more && nominated.some((each) => each.overflowed)) {
      notes.unshift(
        `[Partial: only the first ${mostNominees} files that may match were read. Narrow the search with path or pattern.]`,
      );
    }
    return { results, notes };
  });
}
