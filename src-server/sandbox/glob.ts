import picomatch from 'picomatch';
import { GatefoldError } from '../contract/errors.ts';
import { isAscii, looks, quote } from './path-rules.ts';

const mostWildcards = 4;

/** Compiles a glob that sees dot files, and in which brackets such as "copy (1)" are plain text. */
export function compileGlob(glob: string): RegExp {
  const escaped = glob.replace(/(?<![@!+?*\\])\(([^()]*)\)/g, '\\($1\\)');
  return picomatch.makeRe(escaped, { dot: true, flags: 's', windows: false, nonegate: true });
}

/** Tests an entry by its name and the path of its folder from where the walk began (empty, or ending in `/`). */
export type EntryTest = (name: string, within: string) => boolean;

/** A glob from a tool call. With no slash it matches names at any depth. */
export function entryGlob(asked: string): EntryTest {
  const glob = looks(asked).replace(/^\.\//, '').replace(/\/$/, '');
  // Matching takes time to the power of the number of wildcards that can overlap.
  const runs = (text: string, run: RegExp) => text.match(run)?.length ?? 0;
  const tooMany = glob.split(/[/,|]/).some((part) => runs(part, /\*+|\+\(/g) > mostWildcards);
  if (tooMany || runs(glob, /\*\*/g) > mostWildcards || glob.length > 1000 || glob === '') {
    throw new GatefoldError(
      'INVALID_ARGUMENT',
      `The pattern ${quote(asked)} must have 1 to 1,000 characters, and at most ${mostWildcards} wildcards in a name. Use a simpler one.`,
    );
  }
  const nameGlob = glob.replace(/^(\*\*\/)+(?=[^/]*$)/, '');
  const regex = compileGlob(nameGlob);
  const fits = (text: string) => text === nameGlob || regex.test(text);
  const test = isAscii(glob) && !glob.includes(' ') ? fits : (text: string) => fits(looks(text));
  return nameGlob.includes('/') ? (name, within) => test(within + name) : test;
}

export function anyEntryGlob(globs: string[]): EntryTest {
  const tests = globs.map(entryGlob);
  return (name, within) => tests.some((test) => test(name, within));
}
