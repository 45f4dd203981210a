import { readFileSync, renameSync, truncateSync, writeFileSync, fdatasyncSync } from 'node:fs';
import { join } from 'node:path';
import { privateFolder } from '../home/home.ts';
import { appendDurably, unlessMissing, withDescriptor } from './own-files.ts';
import { type ChangeRecord, recordFromLine } from './record.ts';

interface State {
  /** Where the record's line goes in the journal. */
  offset: number;
  /** The phases before this one are done, and those after it have not begun. */
  phase: number;
  fate?: 'stands' | 'falls';
  logged?: true;
}

/** Of one width and rewritten in place: a mark needs no new block, so a full disk cannot stop a roll-back. */
const stateLine = (state: State) => `${JSON.stringify(state).padEnd(95)}\n`;

/** What a commit is about to do, flushed before it touches anything: a line for its state, and one for its record. */
export class Intent {
  readonly record: ChangeRecord;
  #state: State;
  readonly #path: string;

  constructor(path: string, record: ChangeRecord, state: State) {
    this.#path = path;
    this.record = record;
    this.#state = state;
  }

  /** Undefined if it was torn, and so before anything could begin. */
  static read(path: string): Intent | undefined {
    const [state = '', line = '', end] = readFileSync(path, 'utf8').split('\n');
    const record = end === undefined ? undefined : recordFromLine(line);
    return record && state.startsWith('{') ? new Intent(path, record, JSON.parse(state)) : undefined;
  }

  get state(): Readonly<State> {
    return this.#state;
  }

  begin(line: string): void {
    appendDurably(this.#path, stateLine(this.#state) + line);
  }

  mark(change: Partial<State>): void {
    this.#state = { ...this.#state, ...change };
    withDescriptor(this.#path, 'r+', (descriptor) => {
      writeFileSync(descriptor, stateLine(this.#state));
      fdatasyncSync(descriptor);
    });
  }

  clear(): void {
    unlessMissing(() => truncateSync(this.#path), undefined);
  }

  /** Makes room for other commits while this one cannot be settled. */
  shelve(folder: string): void {
    renameSync(this.#path, join(privateFolder(folder), this.record.id));
  }
}
