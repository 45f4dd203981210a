import { closeSync, fsync, fsyncSync } from 'node:fs';
import { promisify } from 'node:util';

const atOnce = 64;
const quickBytes = 1024 * 1024;

/** Makes written files durable. Many at once share the drive's work, and leave the main thread free. */
export class Flushes {
  #descriptors: number[] = [];
  #bytes = 0;

  /** Takes the descriptor over, and closes it. */
  async add(descriptor: number, bytes: number): Promise<void> {
    this.#bytes += bytes;
    if (this.#descriptors.push(descriptor) >= atOnce) await this.finish();
  }

  async finish(): Promise<void> {
    try {
      const [only, second] = this.#descriptors;
      if (only !== undefined && second === undefined && this.#bytes < quickBytes) return fsyncSync(only);
      const results = await Promise.allSettled(
        this.#descriptors.map((descriptor) => promisify(fsync)(descriptor)),
      );
      for (const result of results) if (result.status === 'rejected') throw result.reason;
    } finally {
      this.abandon();
    }
  }

  abandon(): void {
    for (const descriptor of this.#descriptors.splice(0)) closeSync(descriptor);
    this.#bytes = 0;
  }
}

export async function flushing(write: (flushes: Flushes) => Promise<void>): Promise<void> {
  const flushes = new Flushes();
  try {
    await write(flushes);
    await flushes.finish();
  } finally {
    flushes.abandon();
  }
}
