import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import encodeJpeg, { init as initEncoder } from '@jsquash/jpeg/encode.js';
import { Jimp } from 'jimp';
import { GatefoldError } from '../contract/errors.ts';
import type { ImageJob } from './jobs.ts';

/** Models scale anything larger down themselves, so more pixels would only cost room. */
const longestSide = 2000;
const quickJpeg = { quality: 75, baseline: true, progressive: false, optimize_coding: false };

/** Jimp has no WebP, and its own JPEG decoder takes many seconds over a photo. */
const decoders = {
  jpg: { load: () => import('@jsquash/jpeg/decode.js'), wasm: 'mozjpeg_dec.wasm' },
  webp: { load: () => import('@jsquash/webp/decode.js'), wasm: 'webp_dec.wasm' },
};

const fromDisk = (wasm: string) => ({
  wasmBinary: readFileSync(join(import.meta.dirname, wasm)),
  locateFile: String,
});

/** Undefined for other formats, and for a CMYK JPEG, which only Jimp can read. */
async function decodeQuickly({ bytes, format }: ImageJob) {
  if (format !== 'jpg' && format !== 'webp') return undefined;
  const { load, wasm } = decoders[format];
  const decoder = await load();
  await decoder.init(fromDisk(wasm));
  const pixels = await decoder.default(new Uint8Array(bytes).buffer).catch(() => undefined);
  return (
    pixels && new Jimp({ data: Buffer.from(pixels.data.buffer), width: pixels.width, height: pixels.height })
  );
}

/** A PNG or JPEG of at most `maxBytes`, upright, and as large as fits. */
export async function scaleImage(job: ImageJob): Promise<Uint8Array> {
  const asStored = await decodeQuickly(job);
  // Jimp turns what it decodes upright by itself.
  const orientation = asStored ? job.orientation : 1;
  const image = asStored ?? (await Jimp.fromBuffer(Buffer.from(job.bytes)));
  const shrinkTo = (side: number) => {
    const scale = side / Math.max(image.width, image.height);
    const scaled = (length: number) => Math.max(1, Math.round(length * scale));
    if (scale < 1) image.resize({ w: scaled(image.width), h: scaled(image.height) });
  };
  shrinkTo(longestSide);
  if (job.format === 'jpg') {
    // EXIF's eight positions are a mirroring or none, and then a turn, which Jimp counts anticlockwise.
    if ([2, 4, 5, 7].includes(orientation)) image.flip({ horizontal: true });
    const turn = [0, 0, 0, 180, 180, 90, 270, 270, 90][orientation];
    if (turn) image.rotate(turn);
  } else {
    // Screenshots and drawings keep their sharp edges where a lossless copy fits.
    const lossless = await image.getBuffer('image/png', {
      deflateLevel: 6,
      deflateStrategy: 0,
      filterType: 2,
    });
    if (lossless.length <= job.maxBytes) return lossless;
    // JPEG has no transparency, and would turn it black.
    if (image.hasAlpha()) {
      image.bitmap = new Jimp({ width: image.width, height: image.height, color: 0xffffffff }).composite(
        image,
      ).bitmap;
    }
  }
  // Jimp's own encoder is slower, and its files are twice the size.
  await initEncoder(fromDisk('mozjpeg_enc.wasm'));
  for (let tries = 0; tries < 5; tries++) {
    const lossy = new Uint8Array(await encodeJpeg(image.bitmap, quickJpeg));
    if (lossy.length <= job.maxBytes) return lossy;
    shrinkTo(Math.max(image.width, image.height) * Math.sqrt(job.maxBytes / lossy.length) * 0.9);
  }
  throw new GatefoldError('LIMIT', 'cannot be made small enough for a reply.');
}
