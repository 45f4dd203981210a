import { closeSync, fstatSync, ftruncateSync, openSync, statSync, unlinkSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { asGatefoldError, GatefoldError } from '../contract/errors.ts';
import type { LogEntry } from '../contract/log.ts';
import { privateFolder } from '../home/home.ts';
import { chain } from './chain.ts';
import { logFolder, newFileName } from './files.ts';

const rotateAtBytes = 16 * 1024 * 1024;
const longestText = 4096;

interface OpenFile {
  path: string;
  descriptor: number;
  inode: number;
  bytes: number;
  lastTime: string;
  lastHash: string;
}

/** Appends to a file that no other writer uses, so it needs no lock. */
export class LogWriter {
  readonly #home: string;
  #file: OpenFile | undefined;

  constructor(home: string) {
    this.#home = home;
  }

  append(entry: LogEntry): void {
    const time = new Date().toISOString();
    try {
      if (this.#file && !takesMore(this.#file, time)) this.#close();
      const file = (this.#file ??= this.#open(time));
      const { line, hash } = chain(file.lastHash, `{"format":1,"time":"${time}",${fieldsOf(entry)}`);
      const bytes = Buffer.from(`${line}\n`);
      if (writeSync(file.descriptor, bytes) < bytes.length) {
        throw Object.assign(new Error('Short write'), { code: 'ENOSPC' });
      }
      file.bytes += bytes.length;
      file.lastTime = time;
      file.lastHash = hash;
    } catch (error) {
      this.#abandon();
      throw logFailure(error);
    }
  }

  #open(time: string): OpenFile {
    const path = join(privateFolder(this.#home, logFolder), newFileName(time));
    const descriptor = openSync(path, 'wx', 0o600);
    return { path, descriptor, inode: fstatSync(descriptor).ino, bytes: 0, lastTime: time, lastHash: '' };
  }

  #close(): void {
    const file = this.#file;
    this.#file = undefined;
    if (file) closeSync(file.descriptor);
  }

  /** The next record starts a new file, so it never continues a half-written line. */
  #abandon(): void {
    const file = this.#file;
    if (!file) return;
    try {
      try {
        if (file.bytes === 0) unlinkSync(file.path);
        else ftruncateSync(file.descriptor, file.bytes);
      } finally {
        this.#close();
      }
    } catch {
      // At worst a torn last line stays, which readers skip.
    }
  }
}

/** A file holds one UTC day, in time order: retention and merging rely on both. */
function takesMore(file: OpenFile, time: string): boolean {
  if (file.bytes >= rotateAtBytes || time < file.lastTime) return false;
  if (!time.startsWith(file.lastTime.slice(0, 10))) return false;
  // Writes to a file that was deleted, moved or replaced would succeed, and nobody would ever see them.
  const stats = statSync(file.path, { throwIfNoEntry: false });
  return stats?.ino === file.inode && stats.size === file.bytes;
}

/** Names and paths come from the client, which must not be able to fill the disk with one of them. */
function fieldsOf(entry: LogEntry): string {
  let json = JSON.stringify(entry);
  if (json.length > longestText) {
    json = JSON.stringify(entry, (_, value: unknown) =>
      typeof value === 'string' && value.length > longestText ? `${value.slice(0, longestText)}…` : value,
    );
  }
  return json.slice(1, -1);
}

function logFailure(error: unknown): GatefoldError {
  const { code, message } = asGatefoldError(error, "Gatefold's log");
  if (code === 'DISK_FULL') return new GatefoldError(code, message);
  return new GatefoldError(
    code === 'PERMISSION' ? code : 'IO',
    `Gatefold's log could not be written (${(error as NodeJS.ErrnoException).code ?? message}). Ask the user to run "gatefold doctor".`,
  );
}
