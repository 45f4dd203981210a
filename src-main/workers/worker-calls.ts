// Calls the methods of a worker thread, which starts on first use, and again after a crash.
import { Worker } from 'node:worker_threads';
import { GatefoldError } from '../../src-server/contract/errors.ts';
import type { Reply } from '../ipc/views.ts';
import { workerScript } from '../places.ts';
import type { TaskControl } from '../tasks.ts';
import type { FromWorker, Methods, ToWorker } from './messages.ts';

export class WorkerCalls<Api extends Methods, Notice = never> {
  readonly #name: string;
  readonly #home: string;
  readonly #onNotice: ((notice: Notice) => void) | undefined;
  readonly #open = new Map<number, { settle(reply: Reply<unknown>): void; control?: TaskControl }>();
  #worker: Worker | undefined;
  #calls = 0;

  constructor(name: string, home: string, onNotice?: (notice: Notice) => void) {
    this.#name = name;
    this.#home = home;
    this.#onNotice = onNotice;
  }

  async call<Method extends keyof Api & string>(
    method: Method,
    argument: Parameters<Api[Method]>[0],
    control?: TaskControl,
  ): Promise<Awaited<ReturnType<Api[Method]>>> {
    const worker = (this.#worker ??= this.#start());
    const call = ++this.#calls;
    const post = (message: ToWorker) => worker.postMessage(message);
    control?.signal.addEventListener('abort', () => post({ cancel: call }));
    post({ call, method, argument });
    const reply = await new Promise<Reply<unknown>>((settle) => this.#open.set(call, { settle, control }));
    this.#open.delete(call);
    if ('error' in reply) throw new GatefoldError(reply.error.code, reply.error.message);
    return reply.value as Awaited<ReturnType<Api[Method]>>;
  }

  #start(): Worker {
    return new Worker(workerScript(this.#name), { workerData: this.#home })
      .on('message', (message: FromWorker) => {
        if ('notice' in message) this.#onNotice?.(message.notice as Notice);
        else if ('reply' in message) this.#open.get(message.call)?.settle(message.reply);
        else this.#open.get(message.call)?.control?.onProgress(message.progress);
      })
      .on('error', (error) => {
        this.#worker = undefined;
        const message = `Gatefold's ${this.#name} stopped: ${error.message}`;
        for (const { settle } of this.#open.values()) settle({ error: { code: 'IO', message } });
      });
  }
}
