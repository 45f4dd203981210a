// A worker's side of `WorkerCalls`.
import { parentPort } from 'node:worker_threads';
import type { Progress } from '../../src-server/contract/history.ts';
import { asFailure } from '../ipc/failure.ts';
import type { FromWorker, Methods, ToWorker } from './messages.ts';

const post = (message: FromWorker) => parentPort?.postMessage(message);

/** Tells the main process something that it did not ask. */
export const postNotice = (notice: unknown) => post({ notice });

export function answerCalls(methods: Methods): void {
  // Workers handle users' files, among which an .asar is a file like any other.
  process.noAsar = true;
  const running = new Map<number, AbortController>();
  parentPort?.on('message', async (message: ToWorker) => {
    if ('cancel' in message) return running.get(message.cancel)?.abort();
    const { call, method, argument } = message;
    const cancel = new AbortController();
    running.set(call, cancel);
    let toldAt = 0;
    const onProgress = (progress: Progress) => {
      if (Date.now() - toldAt < 50) return;
      toldAt = Date.now();
      post({ call, progress });
    };
    try {
      const value = await methods[method]?.(argument as never, { signal: cancel.signal, onProgress });
      post({ call, reply: { value } });
    } catch (error) {
      post({ call, reply: { error: asFailure(error) } });
    }
    running.delete(call);
  });
}
