// A second ripgrep does the matching that counts, on text piped to it from the sandbox. So there is one
// regex dialect, in linear time, and none of it on the server's thread.
import { GatefoldError } from '../contract/errors.ts';
import { Pace } from '../sandbox/pace.ts';
import { foundLineReader } from './found-lines.ts';
import { Results, type Page } from './results.ts';
import { queryFlags, startRipgrep, type Query } from './ripgrep.ts';
import { searchableText, type Candidate, type Reading } from './searchable-text.ts';

const lineEnd = Buffer.from('\n');

function countLines(bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(10); at >= 0; at = bytes.indexOf(10, at + 1)) count++;
  return count;
}

/** Each candidate with its text. The next is begun early, so that two documents are parsed at a time. */
async function* readingAhead(candidates: AsyncIterable<Candidate>, reading: Reading) {
  const begin = (candidate: Candidate) => {
    const rest = searchableText(candidate, reading);
    return { candidate, first: rest.next(), rest };
  };
  const begun: ReturnType<typeof begin>[] = [];
  try {
    for await (const candidate of candidates) {
      if (begun.push(begin(candidate)) < 2) continue;
      yield* begun.slice(0, 1);
      begun.shift();
    }
    yield* begun;
  } finally {
    for (const { rest } of begun) void rest.return(undefined);
  }
}

/** Stops when the page is full or the candidates run out. What is read by `reading.signal` is matched until `deadline`. */
export async function findMatches(
  query: Query,
  page: Page,
  candidates: AsyncIterable<Candidate>,
  reading: Reading,
  deadline: AbortSignal,
) {
  const results = new Results(page);
  const flags = ['--text', '--encoding=none', '--line-number', '--column', `--context=${page.context}`];
  const most = `--max-count=${page.offset + page.maxResults + 1}`;
  const { child, ended } = await startRipgrep([...flags, most, ...queryFlags(query), '-'], deadline);
  let complaint = '';
  child.stderr.on('data', (chunk) => (complaint += chunk));
  const readLines = foundLineReader((line) => {
    results.add(line);
    if (results.more) child.kill('SIGKILL');
  });
  child.stdout.on('data', readLines);

  // Waiting for each write keeps memory flat, and lets a file's one buffer be filled again.
  const send = (bytes: Buffer) =>
    new Promise((resolve) => child.stdin.write(bytes, (error) => resolve(!error)));
  async function feed(): Promise<void> {
    const pace = new Pace();
    let lines = 0;
    for await (const { candidate, first, rest } of readingAhead(candidates, reading)) {
      results.begin(candidate, lines);
      let lastByte = 10;
      for (let next = await first; !next.done; next = await rest.next()) {
        const bytes = next.value;
        lines += countLines(bytes);
        lastByte = bytes.at(-1) ?? lastByte;
        if (!(await send(bytes)) || reading.signal.aborted) return;
        if (pace.due) await pace.rest();
      }
      if (lastByte !== 10 && (await send(lineEnd))) lines++;
      if (pace.due) await pace.rest();
      if (reading.signal.aborted) return;
    }
  }

  // A read that hangs on a slow drive must not hold the answer past its deadline.
  const feeding = feed().then(() => void child.stdin.end());
  const code = await Promise.race([ended, feeding.then(() => ended)]);
  if (code === 2) {
    const cause = /^error: (.*)/m.exec(complaint)?.[1] ?? complaint.replace(/^rg: /, '').split('\n')[0];
    throw new GatefoldError(
      'INVALID_ARGUMENT',
      `The query is not a usable regex: ${cause}. It is matched within one line, in Rust syntax, with no look-around or back-references. For plain text, leave regex out.`,
    );
  }
  if (code === undefined && !results.more && !deadline.aborted) {
    throw new GatefoldError(
      'IO',
      'ripgrep could not be run. Ask the user to run the checks in Gatefold, or "gatefold doctor".',
    );
  }
  return { results, finished: results.more || !reading.signal.aborted };
}
