// What the tools that list share.
import type { Dirent } from 'node:fs';
import { limits } from '../contract/limits.ts';
import type { FolderView } from '../sandbox/folder-view.ts';
import { isOnlineOnly } from '../sandbox/open-file.ts';
import type { Policy } from '../sandbox/policy.ts';
import { linkTarget, type WalkEnd } from '../sandbox/walk.ts';

/** A link counts as a folder if it leads to one that may be seen. */
export function showsAsFolder(policy: Policy, folder: string, entry: Dirent): boolean {
  if (!entry.isSymbolicLink()) return entry.isDirectory();
  const target = linkTarget(policy, folder, entry.name);
  return typeof target === 'object' && target.kind === 'folder';
}

export const prefixOf = (isFolder: boolean): string => (isFolder ? '[DIR]' : '[FILE]');

/** A name with a line break in it would pass for two entries, so it is shown as a JSON string. */
export const oneLine = (name: string): string => (/[\n\r]/.test(name) ? JSON.stringify(name) : name);

/** Linux marks no cloud files, and is spared the look. */
export function cloudMark(held: FolderView, entry: Dirent): string {
  const stats = process.platform !== 'linux' && !entry.isDirectory() ? held.stat(entry.name) : undefined;
  return stats && isOnlineOnly(stats) ? ' (online only)' : '';
}

/** The lines of one answer, from the `skip`th on, for as long as they fit. */
export class Rows {
  readonly lines: string[] = [];
  /** How many were offered. */
  total = 0;
  full = false;
  readonly #skip: number;
  readonly #most: number;
  /** Counting bytes costs more than listing, so lines are taken at their worst until that would not fit. */
  #mostBytes = 0;
  #counted = { lines: 0, bytes: 0 };

  constructor(skip = 0, most = Infinity) {
    this.#skip = skip;
    this.#most = most;
  }

  /** The offset of the first line that is not shown. */
  get next(): number {
    return this.#skip + this.lines.length;
  }

  add(line: string): void {
    if (this.total++ < this.#skip || this.full) return;
    this.lines.push(line);
    this.#mostBytes += line.length * 3 + 1;
    if (this.#mostBytes > limits.answerBytes) this.#count();
    this.full = this.#mostBytes > limits.answerBytes || this.lines.length > this.#most;
    if (this.full) this.lines.pop();
  }

  #count(): void {
    const { lines, bytes } = this.#counted;
    this.#mostBytes = bytes + Buffer.byteLength(this.lines.slice(lines).join('\n')) + 1;
    this.#counted = { lines: this.lines.length, bytes: this.#mostBytes };
  }
}

export function walkNotes({ complete, unreadable }: WalkEnd): string[] {
  return [
    ...(complete ? [] : ['[Partial: stopped at the time limit. Ask for a smaller folder to see the rest.]']),
    ...(unreadable > 0 ? [`[Not looked into: ${unreadable} folders that could not be opened.]`] : []),
  ];
}
