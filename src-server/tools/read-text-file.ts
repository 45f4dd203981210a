import * as z from 'zod';
import { isImageName } from '../documents/kinds.ts';
import { type OpenFile, withFile } from '../sandbox/open-file.ts';
import { type Answer, atPath, type Call, count, defineTool, positive, readOnly } from './define-tool.ts';
import { imageAnswer } from './read-media-file.ts';
import { pageAnswer, pageRequest, readNoted, sourceOf, type TextRequest } from './read-text.ts';

const plain = {
  path: z.string(),
  head: count.optional(),
  tail: count.optional(),
  offset: count.optional(),
  limit: positive.optional(),
  start_byte: count.optional(),
  max_size: positive.optional(),
  encoding: z.string().optional(),
};

function read(
  args: TextRequest,
  call: Call,
  instead?: (file: OpenFile) => Promise<Answer> | undefined,
): Promise<Answer> {
  return atPath(call, args.path, ({ real }) =>
    withFile(real, async (file) => {
      const request = pageRequest(call, args);
      const other = instead?.(file);
      if (other) return other;
      const source = await sourceOf(file, call);
      return pageAnswer(await readNoted(call, real, file, source, args.path, request), source.size, args);
    }),
  );
}

export const readTextFile = defineTool({
  name: 'read_text_file',
  title: 'Read Text File',
  description:
    'Read a text file, or the text of a PDF, DOCX, XLSX or PPTX. A long file is cut, and the answer ends with the arguments for the rest.',
  input: z.strictObject({
    ...plain,
    head: plain.head.describe('Only the first N lines'),
    tail: plain.tail.describe('Only the last N lines'),
    offset: plain.offset.describe('First line, from 1'),
    limit: plain.limit.describe('Most lines'),
    start_byte: plain.start_byte.describe('From a cut answer'),
    max_size: plain.max_size.describe('Most bytes'),
    encoding: plain.encoding.describe('If not UTF-8 or UTF-16, e.g. gbk'),
  }),
  annotations: readOnly,
  run: (args, call) => read(args, call),
});

export const readFile = defineTool({
  name: 'read_file',
  title: 'Read File (Deprecated)',
  description: 'As read_text_file, but returns an image as one.',
  input: z.strictObject(plain),
  annotations: readOnly,
  run: (args, call) =>
    read(args, call, (file) => (isImageName(file.name) ? imageAnswer(file, call.signal) : undefined)),
});
