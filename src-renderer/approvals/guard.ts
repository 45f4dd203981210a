// Tells a deliberate approval from a keystroke or click that was meant for something else.

/** Longer than a double click, and than it takes to notice that something has appeared. */
export const settleMs = 800;

const movesAround = /^(Tab|Shift|Control|Meta|Alt|Arrow\w+|Page\w+|Home|End)$/;

/** Ready once the card has stood still, with nothing pressed, for `settleMs`. */
export class Guard {
  #ready = false;
  #spoiled = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #onChange: (ready: boolean) => void;

  constructor(onChange: (ready: boolean) => void) {
    this.#onChange = onChange;
  }

  get ready() {
    return this.#ready;
  }

  /** The card appeared or moved, or the window came to the front. */
  disturb() {
    this.stop();
    this.#timer = setTimeout(() => this.#become(true), settleMs);
  }

  /** A press that begins too early starts the wait again, and counts for nothing however long it is held. */
  press() {
    this.#spoiled = !this.#ready;
    if (this.#spoiled) this.disturb();
  }

  /** Comes before the click that it ends. */
  release() {
    if (this.#spoiled) this.disturb();
    this.#spoiled = false;
  }

  /** `stray` marks a character typed where nothing takes text: its writer is looking elsewhere. */
  keyDown({ key, repeat, stray }: { key: string; repeat: boolean; stray: boolean }) {
    if (movesAround.test(key)) return;
    if (repeat || stray) this.disturb();
    this.press();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#become(false);
  }

  #become(ready: boolean) {
    this.#ready = ready;
    this.#onChange(ready);
  }
}
