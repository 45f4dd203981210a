import type { AskReason } from '../contract/review.ts';
import { PathTree } from '../sandbox/path-tree.ts';

interface Seen {
  version: string;
  /** Sorted byte ranges that do not touch. */
  ranges: [number, number][];
  whole: boolean;
}

const mostFiles = 200_000;

/** What one connection has seen of each file, so that it cannot overwrite unseen text unasked. */
export class Reads {
  #files = new PathTree<Seen>();
  #count = 0;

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
  moved(from: string, to?: string): void {
    this.#files.move(from, to);
  }

  #set(real: string, seen: Seen): void {
    if (!this.#files.get(real) && ++this.#count > mostFiles) [this.#files, this.#count] = [new PathTree(), 1];
    this.#files.set(real, seen);
  }
}
