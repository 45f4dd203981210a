// Parsers run in child processes: a thread's limits leave out buffers, which is where a bomb grows.
import { fork, type ChildProcess } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { asGatefoldError, GatefoldError } from '../contract/errors.ts';
import { documentLimits, megabyte, readerMissing, type Job, type Report } from './jobs.ts';

const parserPath = join(import.meta.dirname, 'parser.worker.cjs');
/** A search keeps two busy, which leaves one for other calls. */
const mostParsers = 3;
const idleMs = 10_000;

export interface Outcome {
  bytes: Buffer;
  /** Why the parser did not finish. `bytes` then holds what it had sent. */
  stop?: 'interrupted' | 'full' | GatefoldError;
}

const idle = new Map<ChildProcess, NodeJS.Timeout>();
const waiting = new Set<() => void>();
let running = 0;

/** Resolves to false if the signal fires first. */
function waitForTurn(signal: AbortSignal): Promise<boolean> | boolean {
  if (signal.aborted) return false;
  if (running < mostParsers) return ++running > 0;
  return new Promise((resolve) => {
    const start = () => resolve(true);
    waiting.add(start);
    signal.addEventListener('abort', () => waiting.delete(start) && resolve(false), { once: true });
  });
}

function passTurn(): void {
  const [next] = waiting;
  if (next && waiting.delete(next)) next();
  else running--;
}

function wake(parser: ChildProcess): ChildProcess {
  clearTimeout(idle.get(parser));
  idle.delete(parser);
  return parser;
}

function takeParser(): ChildProcess {
  const [rested] = idle.keys();
  if (rested) return wake(rested);
  const parser = fork(parserPath, {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  parser.on('exit', () => wake(parser)).on('error', () => wake(parser));
  parser.unref();
  parser.channel?.unref();
  return parser;
}

function runOnParser(name: string, job: Job, signal: AbortSignal): Promise<Outcome> {
  const parser = takeParser();
  const pieces: Uint8Array[] = [];
  let size = 0;
  return new Promise((resolve) => {
    function finish(stop: Outcome['stop'], reusable = false): void {
      parser.off('message', onReport).off('exit', onExit).off('error', onError);
      signal.removeEventListener('abort', onAbort);
      if (reusable) idle.set(parser, setTimeout(() => wake(parser).kill('SIGKILL'), idleMs).unref());
      else parser.kill('SIGKILL');
      resolve({ bytes: Buffer.concat(pieces), stop });
    }
    function onReport(report: Report): void {
      if (report.type === 'done') return finish(undefined, true);
      if (report.type === 'failed') {
        return finish(new GatefoldError(report.code, `${name} ${report.message}`), true);
      }
      size += report.bytes.length;
      if (size > documentLimits.textBytes) finish('full');
      else pieces.push(report.bytes);
    }
    function onExit(): void {
      const limit = documentLimits.memoryBytes / megabyte;
      if (!existsSync(parserPath)) finish(new GatefoldError('IO', `${name} ${readerMissing}`));
      else
        finish(
          new GatefoldError('LIMIT', `${name} is too large: reading it takes over ${limit} MB of memory.`),
        );
    }
    const onError = (error: Error) => finish(asGatefoldError(error, 'The document reader'));
    const onAbort = () => finish('interrupted');
    parser.on('message', onReport).on('exit', onExit).on('error', onError);
    signal.addEventListener('abort', onAbort);
    parser.send(job);
  });
}

/** `load` is called only once a parser is free, so that waiting jobs hold no file in memory. */
export async function parse(name: string, load: () => Promise<Job>, signal: AbortSignal): Promise<Outcome> {
  const nothing: Outcome = { bytes: Buffer.alloc(0), stop: 'interrupted' };
  if (!(await waitForTurn(signal))) return nothing;
  try {
    const job = await load();
    return signal.aborted ? nothing : await runOnParser(name, job, signal);
  } finally {
    passTurn();
  }
}
