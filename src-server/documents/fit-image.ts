import { GatefoldError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import { checkSize, type DocumentSource } from './document-source.ts';
import { documentLimits } from './jobs.ts';
import { parse } from './parser-pool.ts';
import { withTimeLimit } from './time-limit.ts';

/** What fits in a reply once it is in base64, with room for the words around it. */
export const mediaBytes = (limits.encodedAnswerBytes * 3) / 4 - 15_000;
/** Claude refuses an image with a longer side. */
const longestSide = 8000;

const formatsThatModelsTake = new Map([
  ['png', 'image/png'],
  ['jpg', 'image/jpeg'],
  ['gif', 'image/gif'],
  ['webp', 'image/webp'],
]);

export interface FittedImage {
  bytes: Buffer;
  mimeType: string;
  /** How it differs from the file, if it does. */
  note?: string;
}

async function header(name: string, bytes: Buffer) {
  const { imageSize } = await import('image-size');
  try {
    return imageSize(bytes);
  } catch {
    // A phone's HEIC can be laid out in ways that the header reader does not know.
    if (bytes.toString('latin1', 4, 11) === 'ftyphei') return { width: 0, height: 0, type: 'heic' };
    throw new GatefoldError('UNREADABLE_DOCUMENT', `${name} is damaged, or is not a real image.`);
  }
}

/** The image in a format that models take, scaled down if it would not fit a reply. */
export async function fitImage(file: DocumentSource, signal: AbortSignal): Promise<FittedImage> {
  checkSize(file);
  const bytes = await file.readAll();
  const { width, height, type: format = '', orientation = 1 } = await header(file.name, bytes);
  const mimeType = formatsThatModelsTake.get(format);
  if (!mimeType && format !== 'bmp' && format !== 'tiff') {
    throw new GatefoldError(
      'UNREADABLE_DOCUMENT',
      `${file.name} is in the ${format.toUpperCase()} format, which Gatefold cannot show or scale. Ask the user to export it as JPEG or PNG.`,
    );
  }
  if (width * height > documentLimits.pixels) {
    throw new GatefoldError(
      'LIMIT',
      `${file.name} is too large: ${width} × ${height} pixels, and the limit is ${documentLimits.pixels / 1e6} million. Ask the user for a smaller copy.`,
    );
  }
  if (mimeType && bytes.length <= mediaBytes && Math.max(width, height) <= longestSide)
    return { bytes, mimeType };

  if (format === 'webp' && bytes.toString('latin1', 12, 16) === 'VP8X' && bytes.readUInt8(20) & 2) {
    throw new GatefoldError(
      'LIMIT',
      `${file.name} is an animated WebP, which is too large for a reply and cannot be scaled. Ask the user for a still from it.`,
    );
  }

  const job = { kind: 'image', bytes, format, orientation, maxBytes: mediaBytes } as const;
  const { bytes: scaled, stop } = await withTimeLimit(limits.longWorkMs, signal, (limited) =>
    parse(file.name, async () => job, limited),
  );
  if (stop instanceof GatefoldError) throw stop;
  signal.throwIfAborted();
  if (stop)
    throw new GatefoldError('LIMIT', `${file.name} took too long to scale. Ask the user for a smaller copy.`);
  const result = await header(file.name, scaled);
  const [across, down] = orientation > 4 ? [height, width] : [width, height];
  const frames =
    format === 'gif' || format === 'tiff' ? ' Of several frames or pages, this is the first.' : '';
  return {
    bytes: scaled,
    mimeType: result.type === 'png' ? 'image/png' : 'image/jpeg',
    note: `[Converted to fit the reply: ${result.width} × ${result.height} pixels here, ${across} × ${down} in the file.${frames}]`,
  };
}
