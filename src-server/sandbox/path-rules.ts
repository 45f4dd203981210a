// What differs between systems in how paths are spelled. Nothing here touches the disk.
import { posix, win32 } from 'node:path';
import { GatefoldError } from '../contract/errors.ts';

const beyondAscii = /[^ -~]/;

export const isAscii = (text: string): boolean => !beyondAscii.test(text);

/** One spelling for all the names that some drive takes for the same. For rules that restrict. */
export function fold(text: string): string {
  if (isAscii(text)) return text.toLowerCase();
  return text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .toUpperCase()
    .toLowerCase();
}

/** One spelling for names that look alike, as they differ only in Unicode form or kind of space. */
export function looks(name: string): string {
  return isAscii(name) ? name : name.normalize('NFC').replace(/\p{Zs}/gu, ' ');
}

export const quote = (path: string): string =>
  JSON.stringify(path.length > 1000 ? `${path.slice(0, 1000)}…` : path);

export class PathRules {
  readonly platform: NodeJS.Platform;
  readonly path: typeof posix;

  constructor(platform: NodeJS.Platform) {
    this.platform = platform;
    this.path = platform === 'win32' ? win32 : posix;
  }

  /** `name` is one name, so this needs none of the work of `path.join`. */
  child(folder: string, name: string): string {
    return folder.endsWith(this.path.sep) ? folder + name : folder + this.path.sep + name;
  }

  /** Whether `path` is `folder` or lies in it, by whole names. */
  contains(folder: string, path: string): boolean {
    if (!path.startsWith(folder)) return false;
    const { sep } = this.path;
    return path.length === folder.length || path[folder.length] === sep || folder.endsWith(sep);
  }

  /** The names that lead from `folder` down to `path`, if it is spelled as lying there. */
  namesBelow(folder: string, path: string): string[] | undefined {
    if (this.contains(folder, path)) return this.names(path.slice(folder.length));
    const key = this.platform === 'linux' ? looks : (name: string) => looks(name).toLowerCase();
    if (!this.contains(key(folder), key(path))) return undefined;
    return this.names(path).slice(this.names(folder).length);
  }

  names(path: string): string[] {
    return path
      .split(this.platform === 'win32' ? /[\\/]/ : '/')
      .filter((name) => name !== '' && name !== '.');
  }

  /** Refuses a name that this system would not store as spelled, or would take for a device or a stream. */
  checkName(name: string): void {
    if (this.platform !== 'win32') return;
    // oxlint-disable-next-line no-control-regex
    const forbidden = /[<>:"|?*\u0000-\u001f]/g;
    const character = name.match(forbidden)?.[0];
    const refuse = (cause: string, suggestion: string) =>
      new GatefoldError(
        'INVALID_PATH',
        `Windows does not allow ${cause}: ${quote(name)}. Try ${quote(suggestion)}.`,
      );
    if (character) throw refuse(`${quote(character)} in a name`, name.replace(forbidden, '-'));
    if (/[. ]$/.test(name))
      throw refuse('a dot or space at the end of a name', name.replace(/[. ]+$/, '') || '_');
    if (/^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)/i.test(name)) {
      throw refuse('the name of a device', `_${name}`);
    }
  }
}

export const paths = new PathRules(process.platform);
