import { quote } from '../sandbox/path-rules.ts';

const namesPerReason = 5;

/** What a search met and could not read, by reason. Only what the sandbox has shown to be visible. */
export class Omissions {
  readonly #byReason = new Map<string, { count: number; names: string[] }>();

  add(reason: string, spelled: string): void {
    const entry = this.#byReason.get(reason) ?? { count: 0, names: [] };
    this.#byReason.set(reason, entry);
    if (++entry.count <= namesPerReason) entry.names.push(quote(spelled));
  }

  lines(): string[] {
    return Array.from(this.#byReason, ([reason, { count, names }]) => {
      const more = count > names.length ? ` and ${count - names.length} more` : '';
      return `[Not searched, ${reason}: ${names.join(', ')}${more}]`;
    });
  }
}
