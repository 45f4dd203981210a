import { execFileSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { expect, it } from 'vitest';
import { workspace } from '../../tests/support/server.ts';
import { Pace } from '../sandbox/pace.ts';
import { resolveStarts } from '../sandbox/resolve.ts';
import { Sandbox } from '../sandbox/sandbox.ts';
import { search } from './search.ts';
import { Shortlist } from './shortlist.ts';

function searchIn(
  { home, folder },
  { platform = process.platform, pace = new Pace(undefined, 20_000) } = {},
) {
  const policy = new Sandbox({ home, folders: [folder] }).current();
  const query = { text: 'word', regex: false, caseSensitive: false };
  const page = { offset: 0, maxResults: 100, context: 0 };
  return search(
    { policy, starts: resolveStarts(policy), query, page, platform, includeIgnored: false },
    pace,
  );
}

// A sparse file has a size and no blocks, as a cloud placeholder does.
it.runIf(process.platform === 'linux')(
  'skips and counts online-only files, where systems have them',
  async () => {
    const space = workspace({
      'local.txt': 'word',
      'other.txt': 'x',
      'cloud.txt': '',
      'cloud.pdf': '',
      '.env': '',
    });
    const before = await searchIn(space, { platform: 'darwin' });
    expect(before.results.lines).toEqual(['local.txt:1: word']);
    for (const name of ['cloud.txt', 'cloud.pdf', '.env']) truncateSync(space.path(name), 50_000);
    const { results, notes } = await searchIn(space, { platform: 'darwin' });
    expect(results.lines).toEqual(['local.txt:1: word']);
    expect(notes).toEqual([expect.stringMatching(/online-only.*: "cloud.txt", "cloud.pdf"\]$/)]);
  },
);

it('answers as partial when out of time or cancelled', async () => {
  const space = workspace({ a: 'word' });
  for (const pace of [new Pace(undefined, 0), new Pace(AbortSignal.abort(), 20_000)]) {
    expect((await searchIn(space, { pace })).notes[0]).toContain('[Partial');
  }
});

// A pipe that nobody writes to holds one of ripgrep's threads, as a drive that does not answer would.
it.skipIf(process.platform === 'win32' || availableParallelism() < 2)(
  'gives what it has when a folder does not answer',
  async () => {
    const space = workspace({ a: 'word', 'slow/b': 'x' });
    execFileSync('mkfifo', [space.path('slow/.gitignore')]);
    let turns = 0;
    const otherWork = setInterval(() => turns++, 10);
    const { results, notes } = await searchIn(space, { pace: new Pace(undefined, 6000) });
    clearInterval(otherWork);
    expect(results.lines).toEqual(['a:1: word']);
    expect(notes[0]).toContain('[Partial');
    expect(turns).toBeGreaterThan(10);
  },
);

it('shortlists the first visible names, and overflows only on visible ones', () => {
  const shortlist = (names) => {
    const list = new Shortlist(2, (name) => name !== name.toUpperCase());
    for (const name of names) list.add(name);
    return list.finish();
  };
  expect(shortlist('hgAfeBdcbiCa')).toEqual({ names: ['a', 'b'], overflowed: true });
  expect(shortlist('ABCDEFbGHa')).toEqual({ names: ['a', 'b'], overflowed: false });
});
