// ripgrep walks by path, so a swapped link can lead it outside. What it says here is only a list of
// names to try: each is judged, opened and read again through the sandbox before anything is shown.
import { lstatSync } from 'node:fs';
import { documentEndings, documentKind } from '../documents/kinds.ts';
import { entryGlob } from '../sandbox/glob.ts';
import { disk } from '../sandbox/lookup.ts';
import { isOnlineOnly } from '../sandbox/open-file.ts';
import { Pace } from '../sandbox/pace.ts';
import { paths } from '../sandbox/path-rules.ts';
import type { Policy } from '../sandbox/policy.ts';
import { eachRecord, queryFlags, startRipgrep, type Query } from './ripgrep.ts';
import { Shortlist } from './shortlist.ts';

export const mostNominees = 30_000;

export interface Scope {
  policy: Policy;
  pattern: string | undefined;
  includeIgnored: boolean;
  platform: NodeJS.Platform;
}

export interface Nominees {
  /** Paths below the folder, with `/`, in order. */
  texts: string[];
  documents: string[];
  finished: boolean;
  overflowed: boolean;
}

const anyCase = (ending: string) => ending.replaceAll(/./g, (letter) => `[${letter}${letter.toUpperCase()}]`);
const documentGlob = `*.{${documentEndings.map(anyCase).join(',')}}`;

/** Ignore files above the folder count only inside a repository that lies wholly in the allowed folder. */
function isInRepository(policy: Policy, folder: string): boolean {
  if (disk.find(folder, '.git')) return true;
  const parent = paths.path.dirname(folder);
  return parent !== folder && policy.rootOf(parent) !== undefined && isInRepository(policy, parent);
}

/** Only a plain ending, as in `*.py`, means the same in ripgrep's globs as in ours. */
function askedEnding({ pattern = '' }: Scope): string | undefined {
  return /^(?:\*\*\/)?(\*(?:\.\w+)+)$/.exec(pattern)?.[1];
}

function walkFlags(scope: Scope, folder: string): string[] {
  const { policy, includeIgnored } = scope;
  const flags = ['--hidden', '--null', '--path-separator=/'];
  if (includeIgnored) flags.push('--no-ignore');
  else {
    flags.push('--no-ignore-dot', '--no-ignore-global', '--glob=!.git');
    if (!isInRepository(policy, folder)) flags.push('--no-ignore-parent', '--no-require-git');
  }
  const ending = askedEnding(scope);
  return ending ? [...flags, `--type-add=asked:${ending}`, '--type=asked'] : flags;
}

function collector({ policy, pattern }: Scope, folder: string) {
  const fits = pattern ? entryGlob(pattern) : undefined;
  const visible = (below: string) => !policy.closed(paths.path.join(folder, below));
  const texts = new Shortlist(mostNominees, visible);
  const documents = new Shortlist(mostNominees, visible);
  return {
    /** The pattern is for files, and what ripgrep could not open may be a folder. */
    add(below: string, surelyFile = true): void {
      const nameStart = below.lastIndexOf('/') + 1;
      if (surelyFile && fits && !fits(below.slice(nameStart), below.slice(0, nameStart))) return;
      (documentKind(below) ? documents : texts).add(below);
    },
    finish(code: number | undefined): Nominees {
      const [text, document] = [texts.finish(), documents.finish()];
      const overflowed = text.overflowed || document.overflowed;
      return { texts: text.names, documents: document.names, finished: code !== undefined, overflowed };
    },
  };
}

const unopened = /^(?:rg: )?\.[\\/](.*): [^:]*\(os error \d+\)\s*$/s;
const leftOutByType =
  /^(?:rg: )?DEBUG\|ignore::walk\|[^\n]*?: ignoring \.[\\/](.*): Ignore\(IgnoreMatch\(Types\(/s;

function pathIn(message: string, form: RegExp): string | undefined {
  return form.exec(message)?.[1]?.replaceAll(paths.path.sep, '/');
}

/** Nominates every file, unread. */
async function listAll(scope: Scope, folder: string, signal: AbortSignal) {
  const found = collector(scope, folder);
  const { child, ended } = await startRipgrep(['--files', ...walkFlags(scope, folder), '.'], signal, folder);
  const pace = new Pace();
  let anyOnlineOnly = false;
  eachRecord(child.stderr, '\nrg: ', (message) => {
    const below = pathIn(message, unopened);
    if (below) found.add(below, false);
  });
  eachRecord(child.stdout, '\0', (path) => {
    if (path === '') return;
    found.add(path.slice(2));
    try {
      anyOnlineOnly ||=
        scope.platform !== 'linux' && isOnlineOnly(lstatSync(paths.path.join(folder, path)), scope.platform);
    } catch {
      // Then ripgrep cannot open it either.
    }
    if (!pace.due || child.stdout.isPaused()) return;
    child.stdout.pause();
    void pace.rest().then(() => child.stdout.resume());
  });
  const nominees = found.finish(await ended);
  return { nominees, anyOnlineOnly };
}

/** The files below `folder` that may match: text files in which ripgrep saw the query, and all documents. */
export async function nominate(
  scope: Scope,
  folder: string,
  query: Query,
  signal: AbortSignal,
): Promise<Nominees> {
  const ending = askedEnding(scope);
  const onlyDocuments = ending !== undefined && documentKind(ending) !== undefined;
  if (onlyDocuments || scope.platform !== 'linux') {
    const { nominees, anyOnlineOnly } = await listAll(scope, folder, signal);
    // By reading an online-only file, ripgrep would download it.
    if (onlyDocuments || anyOnlineOnly || !nominees.finished) return nominees;
  }
  const found = collector(scope, folder);
  // `--debug` names the files left out by type. That finds the documents with no second walk, which
  // would add a sixth to the time. `--count` ends each name with a line end, so it is sent at once.
  const findDocuments = ending
    ? []
    : [`--type-add=document:${documentGlob}`, '--type-not=document', '--debug'];
  const flags = [...findDocuments, '--count', '--max-count=1'];
  const { child, ended } = await startRipgrep(
    [...walkFlags(scope, folder), ...flags, ...queryFlags(query), '.'],
    signal,
    folder,
  );
  eachRecord(child.stdout, '\0', (record) => {
    const start = record.indexOf('./');
    if (start >= 0) found.add(record.slice(start + 2));
  });
  eachRecord(child.stderr, '\nrg: ', (message) => {
    const leftOut = pathIn(message, leftOutByType);
    if (leftOut && documentKind(leftOut)) found.add(leftOut);
    const below = leftOut ? undefined : pathIn(message, unopened);
    if (below) found.add(below, false);
  });
  return found.finish(await ended);
}
