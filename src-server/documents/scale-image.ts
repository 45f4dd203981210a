import { Jimp } from 'jimp';
import { GatefoldError } from '../contract/errors.ts';

/** Models scale anything larger down themselves, so more pixels would only cost room. */
const longestSide = 2000;

/** A PNG or JPEG of at most `maxBytes`, upright, and as large as fits. */
export async function scaleImage(bytes: Uint8Array, format: string, maxBytes: number): Promise<Uint8Array> {
  const image = await Jimp.fromBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  for (let side = Math.min(longestSide, Math.max(image.width, image.height)); side >= 1; side *= 0.75) {
    const scale = side / Math.max(image.width, image.height);
    const scaled = (length: number) => Math.max(1, Math.round(length * scale));
    if (scale < 1) image.resize({ w: scaled(image.width), h: scaled(image.height) });
    if (format !== 'jpg') {
      // Screenshots and drawings keep their sharp edges where a lossless copy fits.
      const lossless = await image.getBuffer('image/png', { deflateLevel: 6, deflateStrategy: 0 });
      if (lossless.length <= maxBytes) return lossless;
    }
    // JPEG has no transparency, and would turn it black.
    const paper = new Jimp({ width: image.width, height: image.height, color: 0xffffffff });
    const opaque = image.hasAlpha() ? paper.composite(image) : image;
    const lossy = await opaque.getBuffer('image/jpeg', { quality: 80 });
    if (lossy.length <= maxBytes) return lossy;
  }
  throw new GatefoldError('LIMIT', 'cannot be made small enough for a reply.');
}
