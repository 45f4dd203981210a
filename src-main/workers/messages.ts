import type { Progress } from '../../src-server/contract/history.ts';
import type { Reply } from '../ipc/views.ts';
import type { TaskControl } from '../tasks.ts';

export type Methods = Record<string, (argument: never, control: TaskControl) => unknown>;

export type ToWorker = { call: number; method: string; argument: unknown } | { cancel: number };

export type FromWorker =
  | { call: number; reply: Reply<unknown> }
  | { call: number; progress: Progress }
  | { notice: unknown };
