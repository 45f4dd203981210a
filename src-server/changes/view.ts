// Steps as people see them, with their diffs and warnings.
import type { Diff, OperationView, Warning } from '../contract/review.ts';
import { allIn, type Entry, type FileEntry } from '../sandbox/entry.ts';
import { withFile } from '../sandbox/open-file.ts';
import { Pace } from '../sandbox/pace.ts';
import { pathsOf, type Put, type Step } from '../sandbox/step.ts';
import { codecFor } from '../text/codec.ts';
import { diffTexts } from '../text/diff.ts';
import { countFeeds, withFeeds } from '../text/line-ends.ts';
import type { Versions } from './versions.ts';

/** A change's own text is always compared. Files that it only copies or deletes are shown while they are small. */
const mostShownBytes = 256 * 1024;
const mostShownInAll = 8 * 1024 * 1024;
const mostComparedBytes = 64 * 1024 * 1024;
const mostDiffCharacters = 20_000_000;

const invisible = /(?!\t|\n|\ufe0e|\ufe0f)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/u;
const emojiJoiner =
  /(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d(?=\p{Extended_Pictographic})/gu;
const hasInvisible = (text: string) => invisible.test(text) && invisible.test(text.replace(emojiJoiner, ''));

function lineEndsIn(text: string): string {
  return [/\r\n/, /(?<!\r)\n/, /\r(?!\n)/].map((end) => Number(end.test(text))).join('');
}

function textWarnings(before: string, after: string): Warning[] {
  const warnings: Warning[] = [];
  const [had, has] = [before, after].map((text) => countFeeds(text, 0, text.length)) as [number, number];
  const emptied = after.trim() === '' && before.trim() !== '';
  if (emptied || (had >= 4 && has < had / 2) || (before.length >= 100 && after.length < before.length / 2))
    warnings.push('mostly-removed');
  const [oldEnds, newEnds] = [lineEndsIn(before), lineEndsIn(after)];
  if (oldEnds !== newEnds && oldEnds !== '000' && newEnds !== '000') warnings.push('line-ends');
  return warnings;
}

function contentsOf(entry: Entry): NonNullable<OperationView['contents']> {
  const contents = { files: 0, folders: 0, bytes: 0 };
  for (const [, each] of allIn('', entry)) {
    if (each.kind !== 'folder') contents.files++;
    else if (each !== entry) contents.folders++;
    if (each.kind === 'file') contents.bytes += each.size;
  }
  return contents;
}

class Viewer {
  readonly #versions: Versions;
  #shownBytes = 0;
  #characters = 0;

  constructor(versions: Versions) {
    this.#versions = versions;
  }

  async put(step: Put): Promise<OperationView> {
    const { path, before, after, from } = step;
    const entry = after ?? before ?? { kind: 'other' };
    const isNewFolder = entry.kind === 'folder' && entry.children.size === 0;
    const kind = from
      ? 'copy'
      : !after
        ? 'delete'
        : before
          ? 'modify'
          : isNewFolder
            ? 'create-folder'
            : 'create';
    const view: OperationView = {
      kind,
      path: from ?? path,
      destination: from && path,
      entry: entry.kind === 'other' ? 'file' : entry.kind,
      contents: kind === 'modify' || kind === 'create-folder' ? undefined : contentsOf(entry),
      warnings: [],
    };
    const [old, fresh] = [before, after].map((each) => (each?.kind === 'file' ? each : undefined));
    if (old ?? fresh) view.diff = await this.#diff(old, fresh, path, view);
    return view;
  }

  async #diff(
    old: FileEntry | undefined,
    fresh: FileEntry | undefined,
    path: string,
    { kind, warnings }: OperationView,
  ): Promise<Diff> {
    const sizes = { beforeBytes: old?.size ?? null, afterBytes: fresh?.size ?? null };
    const size = Math.max(old?.size ?? 0, fresh?.size ?? 0);
    const incidental = kind === 'copy' || kind === 'delete';
    if (
      incidental
        ? size > mostShownBytes || (this.#shownBytes += size) > mostShownInAll
        : size > mostComparedBytes
    ) {
      return { kind: 'too-large', ...sizes };
    }
    const texts = [];
    for (const file of [old, fresh]) {
      const bytes = file ? await this.#read(file) : Buffer.alloc(0);
      if (!bytes) return { kind: 'not-kept', ...sizes };
      const codec = await codecFor(bytes, fresh?.encoding ?? old?.encoding);
      texts.push(codec.decode(bytes.subarray(codec.mark.length)));
    }
    const [before, after] = texts;
    if (before === undefined || after === undefined) return { kind: 'binary', ...sizes };
    if (kind === 'modify') warnings.push(...textWarnings(before, after));

    const counts = { added: 0, removed: 0 };
    let characters = 0;
    let hidesText = false;
    const hunks = diffTexts(withFeeds(before), withFeeds(after)).map(({ oldStart, newStart, lines }) => ({
      oldStart,
      newStart,
      lines: lines.map((line) => {
        characters += line.length + 2;
        if (line[0] === '-') counts.removed++;
        if (line[0] === '+') counts.added++;
        hidesText ||= line[0] === '+' && hasInvisible(line);
        return line.endsWith('\n') ? line.slice(0, -1) : line;
      }),
    }));
    if (hidesText) warnings.push('invisible-characters');
    const markdown =
      fresh && /\.(md|markdown)$/i.test(path) && after.length < mostShownBytes ? after : undefined;
    characters += markdown?.length ?? 0;
    if (this.#characters + characters > mostDiffCharacters) return { kind: 'too-large', ...sizes };
    this.#characters += characters;
    return { kind: 'text', hunks, ...counts, markdown };
  }

  async #read(file: FileEntry): Promise<Buffer | undefined> {
    if (file.bytes || !file.found) return file.bytes ?? this.#versions.read(file);
    return withFile(file.found.path, (open) => open.read(0, file.size)).catch(() => undefined);
  }
}

export async function viewSteps(
  steps: Step[],
  versions: Versions,
  isGuarded: (path: string) => boolean,
): Promise<OperationView[]> {
  const viewer = new Viewer(versions);
  const pace = new Pace();
  const views = [];
  for (const [index, step] of steps.entries()) {
    if (pace.due) await pace.rest();
    if (step.kind === 'put' && step.implied) continue;
    const view: OperationView =
      step.kind === 'put'
        ? await viewer.put(step)
        : {
            kind: 'move',
            path: step.from,
            destination: step.path,
            entry: step.entry === 'other' ? 'file' : step.entry,
            warnings: [],
          };
    const previous = steps[index - 1];
    if (step.from && previous?.kind === 'put' && previous.path === step.path && !previous.after)
      view.warnings.push('overwrites');
    if ((step.kind === 'move' ? pathsOf(step) : [step.path]).some(isGuarded)) view.warnings.push('guarded');
    if (hasInvisible(step.path) && !view.warnings.includes('invisible-characters'))
      view.warnings.push('invisible-characters');
    views.push(view);
  }
  return views;
}
