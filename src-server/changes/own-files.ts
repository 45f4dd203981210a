// Durable appends to Gatefold's own files.
import {
  closeSync,
  existsSync,
  fdatasyncSync,
  fstatSync,
  openSync,
  readdirSync,
  readSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { systemCode } from '../contract/errors.ts';
import { privateFolder } from '../home/home.ts';
import { inFolder } from '../sandbox/folder-handle.ts';
import { realSpelling } from '../sandbox/folders.ts';

export function withDescriptor<T>(path: string, flags: string, use: (descriptor: number) => T): T {
  const descriptor = openSync(path, flags, 0o600);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** `fallback` if the file or folder is missing. */
export function unlessMissing<T>(act: () => T, fallback: T): T {
  try {
    return act();
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return fallback;
    throw error;
  }
}

export const namesOrNone = (folder: string): string[] => unlessMissing(() => readdirSync(folder), []);

/** Makes the file, and its folder, if missing. A failure may leave a part of the text. */
export function appendDurably(path: string, text: string): void {
  if (!existsSync(path)) {
    const folder = privateFolder(dirname(path));
    closeSync(openSync(path, 'a', 0o600));
    for (const each of [folder, dirname(folder)]) inFolder(realSpelling(each), (held) => held.flush());
  }
  withDescriptor(path, 'a', (descriptor) => {
    writeFileSync(descriptor, text);
    fdatasyncSync(descriptor);
  });
}

export function readFrom(path: string, position: number): Buffer {
  return withDescriptor(path, 'r', (descriptor) => {
    const bytes = Buffer.allocUnsafe(Math.max(0, fstatSync(descriptor).size - position));
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, position));
  });
}
