/** Keeps the names that sort first, so that a million candidates take no more memory than `room` do. */
export class Shortlist {
  readonly #room: number;
  readonly #visible: (name: string) => boolean;
  #names: string[] = [];
  #last: string | undefined;

  /** Only visible names use room up: otherwise an overflow would tell of hidden ones. */
  constructor(room: number, visible: (name: string) => boolean) {
    this.#room = room;
    this.#visible = visible;
  }

  add(name: string): void {
    if (this.#last !== undefined && name > this.#last) return;
    if (this.#names.push(name) > this.#room * 2) this.#trim();
  }

  /** In order. Those that are not visible may still be among them. */
  finish(): { names: string[]; overflowed: boolean } {
    if (this.#names.length > this.#room) this.#trim();
    return { names: this.#names.sort(), overflowed: this.#last !== undefined };
  }

  #trim(): void {
    const kept: string[] = [];
    for (const name of this.#names.sort()) {
      if (!this.#visible(name)) continue;
      if (kept.length === this.#room) {
        this.#last = kept.at(-1);
        break;
      }
      kept.push(name);
    }
    this.#names = kept;
  }
}
