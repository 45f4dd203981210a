import { compileGlob } from './glob.ts';
import { fold, isAscii, paths } from './path-rules.ts';

interface Rule {
  pattern: string;
  exception: boolean;
  glob: string;
  regex?: RegExp;
}

const escape = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
const anyOf = (texts: string[]) => (texts.length > 0 ? `(?:${texts.map(escape).join('|')})` : '(?!)');

/** Patterns on a name or on the last names of a path, in any spelling. A folder's match covers all in it. */
export class NameRules {
  readonly #rules: Rule[];
  readonly #starts: RegExp;
  readonly #ends: RegExp;

  constructor(patterns: readonly string[]) {
    this.#rules = patterns
      .map((pattern) => ({
        pattern,
        exception: pattern.startsWith('!'),
        glob: fold(
          pattern
            .trim()
            .replaceAll('\\', '/')
            .replace(/^!?(\.?\/)*|(\/(\*\*)?)+$/g, ''),
        ),
      }))
      .filter((rule) => rule.glob !== '');
    // Every listed name is tested, so the patterns' literal starts and ends first rule most names out.
    const starts: string[] = [];
    const ends: string[] = [];
    for (const { glob } of this.#rules) {
      const literals = /[{(][^})]*\//.test(glob)
        ? ['']
        : glob.slice(glob.lastIndexOf('/') + 1).split(/[*?[\]{}()!@+|"]/);
      if (literals[0]) starts.push(literals[0]);
      else ends.push(literals.at(-1) ?? '');
    }
    this.#starts = new RegExp(`^${anyOf(starts)}`, 'i');
    this.#ends = new RegExp(`(?<=${anyOf(ends)})`, 'iy');
  }

  /** False is certain. True needs `matchEntry` to confirm it. */
  mayMatch(name: string): boolean {
    const plain = isAscii(name) ? name : fold(name);
    // Looking back from the end spares a try at every letter.
    this.#ends.lastIndex = plain.length;
    return this.#starts.test(plain) || this.#ends.test(plain);
  }

  /** The pattern that matches this very entry, whatever matches the folders above it. */
  matchEntry(folder: string, name: string): string | undefined {
    if (!this.mayMatch(name)) return undefined;
    const last = fold(name);
    const whole = fold([...paths.names(folder), name].join('/'));
    const matching = this.#rules.filter((rule) => {
      const several = rule.glob.includes('/');
      if (rule.glob === last || (several && `/${whole}`.endsWith(`/${rule.glob}`))) return true;
      rule.regex ??= compileGlob(several ? `**/${rule.glob}` : rule.glob);
      return rule.regex.test(several ? whole : last);
    });
    return matching.some((rule) => rule.exception) ? undefined : matching[0]?.pattern;
  }

  match(path: string): string | undefined {
    let folder = '';
    for (const name of paths.names(path)) {
      const pattern = this.matchEntry(folder, name);
      if (pattern !== undefined) return pattern;
      folder += `/${name}`;
    }
    return undefined;
  }
}
