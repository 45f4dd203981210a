import * as z from 'zod';
import { asGatefoldError, GatefoldError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import { FileFinder } from '../sandbox/file-finder.ts';
import { quote } from '../sandbox/path-rules.ts';
import { type Call, defineTool, readOnly } from './define-tool.ts';
import { pageAnswer, readNoted, roomFor, sourceOf } from './read-text.ts';

interface Part {
  path: string;
  text?: string;
  /** Known once it has been found too large for an even share. */
  size: number;
}

/** Returns the bytes used. Unless `cut`, a file larger than `room` is left for later. */
async function fill(call: Call, finder: FileFinder, part: Part, room: number, cut: boolean): Promise<number> {
  const { path } = part;
  try {
    if (call.pace.due) await call.pace.rest();
    if (call.pace.over) throw new GatefoldError('LIMIT', 'Time ran out before this file. Ask for it again.');
    const { real, file } = await finder.open(path);
    try {
      const source = await sourceOf(file, call);
      part.size = source.size;
      if (source.size > room && !cut) return 0;
      const page = await readNoted(call, real, file, source, path, { bytes: room });
      part.text = `${path}:\n${pageAnswer(page, source.size, { path })}\n`;
      call.paths.push(real);
      return page.to;
    } finally {
      file.close();
    }
  } catch (caught) {
    const error = asGatefoldError(caught, quote(path));
    part.text = `${path}: Error - ${error.message}`;
    call.failures.push({ path, error });
    return 0;
  }
}

export const readMultipleFiles = defineTool({
  name: 'read_multiple_files',
  title: 'Read Multiple Files',
  description:
    'Read several text files or documents at once. They share one answer; one that fails does not stop the others.',
  input: z.strictObject({ paths: z.array(z.string().max(4096)).min(1).max(limits.filesInRead) }),
  annotations: readOnly,
  async run({ paths }, call) {
    const parts: Part[] = paths.map((path) => ({ path, size: 0 }));
    const finder = new FileFinder(call.policy);
    const perFile = roomFor(call);
    // At six bytes of JSON for one of a file, this much always fits an encoded answer.
    let room = Math.min(Math.max(perFile, limits.answerBytes), 120_000);
    const even = Math.min(Math.floor(room / parts.length), perFile);
    for (const part of parts) room -= await fill(call, finder, part, even, false);
    // What small files leave goes to the large ones, smallest first.
    const large = parts.filter(({ text }) => text === undefined).sort((one, other) => one.size - other.size);
    for (const [index, part] of large.entries()) {
      room -= await fill(
        call,
        finder,
        part,
        Math.min(Math.floor(room / (large.length - index)), perFile),
        true,
      );
    }
    finder.close();
    return parts.map(({ text }) => text).join('\n---\n');
  },
});
