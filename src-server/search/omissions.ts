import { asGatefoldError, GatefoldError } from '../contract/errors.ts';
import { inParent } from '../sandbox/folder-handle.ts';
import { paths, quote } from '../sandbox/path-rules.ts';

const namesPerReason = 5;

/** A name that ripgrep saw elsewhere, or that has gone since, must leave no trace in the answer. */
const unseen = new Set(['NOT_FOUND', 'NOT_A_FOLDER', 'NOT_A_FILE', 'CONFLICT']);

/** Cuts a path after its first name that lost bytes in decoding, which no call can then open. */
const upToGarbledName = (path: string) => /^[^\ufffd]*\ufffd[^/]*/.exec(path)?.[0];

function isListed(real: string): boolean {
  try {
    return inParent(real, (folder, name) => folder.list().some((entry) => entry.name === name));
  } catch {
    return false;
  }
}

/** What a search met and could not read, by reason. Only what the sandbox has shown to be visible. */
export class Omissions {
  readonly #byReason = new Map<string, { count: number; names: string[] }>();

  add(reason: string, spelled: string): void {
    const entry = this.#byReason.get(reason) ?? { count: 0, names: [] };
    this.#byReason.set(reason, entry);
    if (++entry.count <= namesPerReason) entry.names.push(quote(spelled));
  }

  addFailure(error: unknown, real: string, spelled: string): void {
    const { code, message } = asGatefoldError(error, 'the file');
    const garbled = code === 'NOT_FOUND' && upToGarbledName(real);
    if (garbled && isListed(garbled))
      this.add('as the name is not valid Unicode', upToGarbledName(spelled) ?? spelled);
    if (unseen.has(code)) return;
    if (code === 'PERMISSION') return this.add('as the system denies permission', spelled);
    // The first sentence names the cause. With no name or page count in it, it groups like files.
    const general =
      error instanceof GatefoldError ? message.replace(paths.path.basename(real), 'the file') : message;
    this.add(`as ${general.replace(/\.( .*)?$/s, '').replace(/ on pages? 1.*?:/, ':')}`, spelled);
  }

  lines(): string[] {
    return Array.from(this.#byReason, ([reason, { count, names }]) => {
      const more = count > names.length ? ` and ${count - names.length} more` : '';
      return `[Not searched ${reason}: ${names.join(', ')}${more}]`;
    });
  }
}
