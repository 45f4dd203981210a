import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Readable } from 'node:stream';
import { ripgrepPath } from './ripgrep-path.ts';

export interface Query {
  text: string;
  regex: boolean;
  caseSensitive: boolean;
}

export interface Run {
  child: ChildProcessWithoutNullStreams;
  /** The exit code: undefined if it was stopped or never started. A process stuck on a drive is not waited for. */
  ended: Promise<number | undefined>;
}

/** The query is only ever the value of `--regexp=`, so it cannot be taken for a flag. */
export function queryFlags({ text, regex, caseSensitive }: Query): string[] {
  // An accented letter can be stored as one character or as two.
  const forms = regex ? [text] : new Set([text, text.normalize('NFC'), text.normalize('NFD')]);
  return [
    regex ? '--crlf' : '--fixed-strings',
    caseSensitive ? '--case-sensitive' : '--ignore-case',
    '--line-buffered',
    ...Array.from(forms, (form) => `--regexp=${form}`),
  ];
}

export async function startRipgrep(flags: string[], signal: AbortSignal, cwd?: string): Promise<Run> {
  const child = spawn(await ripgrepPath(), ['--no-config', '--no-mmap', ...flags], {
    cwd,
    windowsHide: true,
  });
  // It closes its input once it has found enough.
  child.stdin.on('error', () => {});
  const ended = new Promise<number | undefined>((resolve) => {
    const finish = (code?: number | null) => {
      signal.removeEventListener('abort', stop);
      resolve(code ?? undefined);
    };
    const stop = () => {
      child.kill('SIGKILL');
      finish();
    };
    child.on('close', finish).on('error', () => finish());
    if (signal.aborted) stop();
    else signal.addEventListener('abort', stop);
  });
  return { child, ended };
}

/** Calls `take` with each piece of the stream between separators, and with what is left at its end. */
export function eachRecord(stream: Readable, separator: string, take: (record: string) => void): void {
  const mark = Buffer.from(separator);
  let rest: Buffer = Buffer.alloc(0);
  stream.on('data', (chunk: Buffer) => {
    const bytes = rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk;
    let start = 0;
    for (let end; (end = bytes.indexOf(mark, start)) >= 0; start = end + mark.length) {
      take(bytes.toString('utf8', start, end));
    }
    rest = bytes.subarray(start);
  });
  stream.on('end', () => take(rest.toString()));
}
