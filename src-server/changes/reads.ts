import type { AskReason } from '../contract/review.ts';

interface Seen {
  version: string;
  /** Sorted byte ranges that do not touch. */
  ranges: [number, number][];
  whole: boolean;
}

const mostFiles = 100_000;

/** What one connection has seen of each file, so that it cannot overwrite unseen text unasked. */
export class Reads {
  readonly #files = new Map<string, Seen>();

  note(real: string, version: string, size: number, from: number, to: number): void {
    const earlier = this.#files.get(real);
    const ranges: [number, number][] = [];
    for (const [start, end] of earlier?.version === version ? earlier.ranges : []) {
      if (end < from || start > to) ranges.push([start, end]);
      else [from, to] = [Math.min(from, start), Math.max(to, end)];
    }
    ranges.push([from, to]);
    const whole = (from === 0 && to >= size) || (earlier?.version === version && earlier.whole);
    this.#set(real, { version, ranges, whole });
  }

  /** Why overwriting the file in this version would destroy text that the connection has not seen. */
  blindness(real: string, version: string): AskReason['kind'] | undefined {
    const seen = this.#files.get(real);
    if (!seen) return undefined;
    if (seen.version !== version) return 'changed-since-read';
    return seen.whole ? undefined : 'read-in-part';
  }

  /** The connection itself gave the file its whole content. */
  wrote(real: string, version: string): void {
    this.#set(real, { version, ranges: [], whole: true });
  }

  /** The connection changed a part: it knows the file as well, or as badly, as before. */
  edited(real: string, before: string, after: string): void {
    const seen = this.#files.get(real);
    if (seen?.version === before) this.#set(real, { version: after, ranges: [], whole: seen.whole });
  }

  /** What was seen follows a file, or all in a folder, to its new place. With none, it is forgotten. */
  moved(from: string, to: string | undefined, isFolder: boolean, separator: string): void {
    const affected = isFolder
      ? [...this.#files.keys()].filter((path) => path.startsWith(from + separator))
      : [from];
    if (to !== undefined) this.#files.delete(to);
    for (const path of affected) {
      const seen = this.#files.get(path);
      this.#files.delete(path);
      if (seen && to !== undefined) this.#files.set(to + path.slice(from.length), seen);
    }
  }

  #set(real: string, seen: Seen): void {
    this.#files.delete(real);
    this.#files.set(real, seen);
    if (this.#files.size > mostFiles) this.#files.delete(this.#files.keys().next().value ?? '');
  }
}
