import { pathToFileURL } from 'node:url';
import type { ContentBlock } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { GatefoldError } from '../contract/errors.ts';
import { documentKind, isImageName } from '../documents/kinds.ts';
import { type OpenFile, withFile } from '../sandbox/open-file.ts';
import { quote } from '../sandbox/path-rules.ts';
import { readableSize } from '../text/sizes.ts';
import { atPath, defineTool, readOnly } from './define-tool.ts';

/** Where the registry's name differs from the one that clients know. */
const usualTypes: Record<string, string> = { 'audio/wave': 'audio/wav', 'audio/x-flac': 'audio/flac' };

export async function imageAnswer(file: OpenFile, signal: AbortSignal): Promise<ContentBlock[]> {
  const { fitImage } = await import('../documents/fit-image.ts');
  const { bytes, mimeType, note } = await fitImage(file, signal);
  const image = { type: 'image', data: bytes.toString('base64'), mimeType } as const;
  return note ? [image, { type: 'text', text: note }] : [image];
}

async function otherAnswer(file: OpenFile, real: string): Promise<ContentBlock[]> {
  const [{ lookup }, { mediaBytes }] = await Promise.all([
    import('mime-types'),
    import('../documents/fit-image.ts'),
  ]);
  const registered = lookup(file.name) || 'application/octet-stream';
  const mimeType = usualTypes[registered] ?? registered;
  if (file.size > mediaBytes) {
    const hasText = documentKind(file.name) || /^text\/|xml|json/.test(mimeType);
    throw new GatefoldError(
      'LIMIT',
      `${quote(file.name)} (${mimeType}, ${readableSize(file.size)}) does not fit in a reply, which holds ${readableSize(mediaBytes)}, and only images can be scaled. ${hasText ? 'Use read_text_file for its text.' : 'Tell the user.'}`,
    );
  }
  const data = (await file.readAll()).toString('base64');
  if (mimeType.startsWith('audio/')) return [{ type: 'audio', data, mimeType }];
  return [{ type: 'resource', resource: { uri: pathToFileURL(real).href, mimeType, blob: data } }];
}

export const readMediaFile = defineTool({
  name: 'read_media_file',
  title: 'Read Media File',
  description: 'Read an image (scaled down to fit), audio or other small binary file, as base64.',
  input: z.strictObject({ path: z.string() }),
  annotations: readOnly,
  run: ({ path }, call) =>
    atPath(call, path, ({ real }) =>
      withFile(real, (file) =>
        isImageName(file.name) ? imageAnswer(file, call.signal) : otherAnswer(file, real),
      ),
    ),
});
