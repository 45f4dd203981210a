// Long work that the window shows with its progress, and can cancel.
import { randomUUID } from 'node:crypto';
import type { Progress } from '../src-server/contract/history.ts';
import type { Handlers } from './ipc/serve.ts';
import type { Topics } from './ipc/topics.ts';
import type { Task } from './ipc/views.ts';

export interface TaskControl {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

export class Tasks {
  readonly #topics: Topics;
  readonly #running = new Map<string, { task: Task; cancel: AbortController; done: Promise<unknown> }>();

  constructor(topics: Topics) {
    this.#topics = topics;
  }

  async run<T>(kind: Task['kind'], work: (control: TaskControl) => Promise<T>): Promise<T> {
    const task: Task = { id: randomUUID(), kind, progress: null, cancellable: kind !== 'index' };
    const cancel = new AbortController();
    const done = work({
      signal: cancel.signal,
      onProgress: (progress) => {
        task.progress = progress;
        this.#topics.changed('tasks');
      },
    });
    this.#running.set(task.id, { task, cancel, done });
    this.#topics.changed('tasks');
    try {
      return await done;
    } finally {
      this.#running.delete(task.id);
      this.#topics.changed('tasks');
    }
  }

  /** Resolves once all that can be cancelled has tidied up and ended. */
  async cancelAll(): Promise<void> {
    const cancellable = [...this.#running.values()].filter(({ task }) => task.cancellable);
    for (const { cancel } of cancellable) cancel.abort();
    await Promise.allSettled(cancellable.map(({ done }) => done));
  }

  readonly handlers: Handlers<'tasks:'> = {
    'tasks:list': () => [...this.#running.values()].map(({ task }) => task),
    'tasks:cancel': ({ id }) => this.#running.get(id)?.cancel.abort(),
  };
}
