import type { Settings } from '../contract/settings.ts';
import { filesIn } from '../sandbox/entry.ts';
import type { Step } from '../sandbox/step.ts';
import { dayOf, type Journal } from './journal.ts';
import { readFrom } from './own-files.ts';
import { bytesIn, putsIn, recordFromLine } from './record.ts';

const windowMs = 60 * 60 * 1000;

interface Toll {
  /** Deleted or overwritten. */
  files: string[];
  bytes: number;
}

function tollOf(steps: Step[]): Toll {
  const puts = putsIn(steps);
  return {
    files: puts.flatMap(({ path, before }) => Array.from(filesIn(path, before), ([each]) => each)),
    bytes: puts.reduce((sum, { before, after }) => sum + Math.max(bytesIn(before), bytesIn(after)), 0),
  };
}

/** Tallies what all servers changed without asking in the last hour, by following the journal. */
export class Brake {
  readonly #journal: Journal;
  readonly #offsets = new Map<string, number>();
  readonly #recent: (Toll & { time: string })[] = [];
  readonly #files = new Map<string, number>();
  #bytes = 0;

  constructor(journal: Journal) {
    this.#journal = journal;
  }

  /** Whether these steps would take the hour past a limit. Call under the lock. */
  stops(steps: Step[], most: Settings['brake']): boolean {
    const { files, bytes } = tollOf(steps);
    if (files.length === 0 && bytes === 0) return false;
    this.#catchUp();
    const added = new Set(files.filter((file) => !this.#files.has(file))).size;
    return (
      (added > 0 && this.#files.size + added > most.files) || (bytes > 0 && this.#bytes + bytes > most.bytes)
    );
  }

  #catchUp(): void {
    const since = new Date(Date.now() - windowMs).toISOString();
    for (const day of new Set([dayOf(since), dayOf(new Date().toISOString())])) {
      const size = this.#journal.sizeOf(day);
      const known = this.#offsets.get(day) ?? 0;
      if (size === known) continue;
      // A shorter file was purged and begun again.
      const offset = size < known ? 0 : known;
      const text = size === 0 ? '' : readFrom(this.#journal.fileOf(day), offset).toString();
      this.#offsets.set(day, size);
      for (const line of text.split('\n')) {
        const time = /"time":"([^"]*)"/.exec(line)?.[1] ?? '';
        const record = time >= since ? recordFromLine(line) : undefined;
        if (!record || record.decision === 'approved') continue;
        const toll = { time, ...tollOf(record.steps) };
        this.#recent.push(toll);
        this.#count(toll, 1);
      }
    }
    const current = this.#recent.findIndex(({ time }) => time >= since);
    for (const toll of this.#recent.splice(0, current < 0 ? Infinity : current)) this.#count(toll, -1);
  }

  #count({ files, bytes }: Toll, sign: 1 | -1): void {
    this.#bytes += sign * bytes;
    for (const file of files) {
      const count = (this.#files.get(file) ?? 0) + sign;
      if (count > 0) this.#files.set(file, count);
      else this.#files.delete(file);
    }
  }
}
