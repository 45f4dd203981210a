import { isAbsolute } from 'node:path';
import type { Note } from '../changes/desk.ts';
import type { ConnectionInfo } from '../contract/connection.ts';
import { asGatefoldError, type ErrorCode, type GatefoldError } from '../contract/errors.ts';
import type { LogEntry, Outcome } from '../contract/log.ts';
import type { LogWriter } from '../log/writer.ts';
import { placeOnPaper } from '../sandbox/locate.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { Call } from '../tools/define-tool.ts';

type Subject = Pick<LogEntry, 'tool' | 'paths' | 'changeId'>;

const refusals: ErrorCode[] = [
  'OUTSIDE',
  'HIDDEN',
  'NOT_ALLOWED',
  'NO_FOLDERS',
  'PAUSED',
  'SETTINGS_UNREADABLE',
  'DENIED_BY_USER',
  'NOBODY_TO_ASK',
];

function outcomeOf({ code }: GatefoldError): Outcome {
  if (refusals.includes(code)) return 'denied';
  return code === 'CANCELLED' ? 'cancelled' : code === 'CONFLICT' ? 'conflict' : 'failed';
}

/** The user's reason for a denial is the one detail that cannot be a file's text. */
const failed = (error: GatefoldError) => ({
  outcome: outcomeOf(error),
  code: error.code,
  message: error.code === 'DENIED_BY_USER' ? error.detail : error.message,
});

/** The paths that a call was refused before it could resolve. */
function askedPaths(args: Record<string, unknown> | undefined): string[] {
  const named = ['path', 'paths', 'source', 'destination', 'nombre_archivo', 'subcarpeta'].flatMap(
    (name) => args?.[name],
  );
  return named.filter((path) => typeof path === 'string').slice(0, 500);
}

/** Words one connection's calls as log records. */
export class CallLog {
  readonly #writer: LogWriter;
  readonly #info: ConnectionInfo;
  readonly #sandbox: Sandbox;

  constructor(writer: LogWriter, info: ConnectionInfo, sandbox: Sandbox) {
    this.#sandbox = sandbox;
    this.#writer = writer;
    this.#info = info;
  }

  /** Throws if it cannot be logged: what is not logged is not answered. */
  read(
    { cancelled, ...subject }: Subject & { bytes: number; cancelled: boolean },
    failures: Call['failures'],
  ): void {
    if (failures.length === 0 || subject.paths.length > 0)
      this.#append({ ...subject, effect: 'read', outcome: cancelled ? 'cancelled' : 'ok' });
    // Apart, so that a refused path never shows as read.
    for (const code of new Set(failures.map(({ error }) => error.code))) {
      const alike = failures.filter(({ error }) => error.code === code);
      const [first] = alike;
      if (first)
        this.#append({
          tool: subject.tool,
          paths: alike.map(({ path }) => path),
          effect: 'read',
          ...failed(first.error),
        });
    }
  }

  failure(
    subject: Subject,
    effect: LogEntry['effect'],
    error: GatefoldError,
    args: Record<string, unknown> | undefined,
  ): void {
    this.#tryAppend({
      ...subject,
      paths: subject.paths.length > 0 ? subject.paths : askedPaths(args),
      effect,
      ...failed(error),
    });
  }

  change({ error, waiting, ...subject }: Note): void {
    this.#tryAppend({
      ...subject,
      effect: 'change',
      ...(error ? failed(error) : { outcome: waiting ? 'waiting' : 'ok' }),
    });
  }

  /** For calls that gave and changed nothing: the client should hear their own cause. */
  #tryAppend(entry: Omit<LogEntry, 'client' | 'connection'>): void {
    try {
      this.#append(entry);
    } catch (error) {
      console.error(`Gatefold: ${asGatefoldError(error).message}`);
    }
  }

  #append(entry: Omit<LogEntry, 'client' | 'connection'>): void {
    const paths = entry.code ? entry.paths.map((path) => this.#inFolder(path)) : entry.paths;
    this.#writer.append({ client: this.#info.client, connection: this.#info.id, ...entry, paths });
  }

  /** A refused relative path is logged with its folder, so that filtering by the folder finds it. */
  #inFolder(asked: string): string {
    try {
      return isAbsolute(asked) ? asked : placeOnPaper(this.#sandbox.current(), asked);
    } catch {
      return asked;
    }
  }
}
