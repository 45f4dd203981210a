import { randomBytes } from 'node:crypto';
import { Jimp } from 'jimp';
import { expect, it } from 'vitest';
import { startServer } from '../support/server.ts';
import { saved } from './made-files.ts';

const red = 0xff0000ff;
/** Bytes after an image's end are ignored, and make it too large to pass untouched. */
const padded = (bytes) => Buffer.concat([bytes, Buffer.alloc(700_000)]);
const shown = (answer) => Jimp.fromBuffer(Buffer.from(answer.content[0].data, 'base64'));

function withOrientation(jpeg, orientation) {
  const exif = `ffe100224578696600004d4d002a00000008000101120003000000010${orientation.toString().padStart(3, '0')}000000000000`;
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif, 'hex'), jpeg.subarray(2)]);
}

it('passes a small image untouched, with the type that its bytes have', async () => {
  const png = await new Jimp({ width: 9, height: 9, color: red }).getBuffer('image/png');
  const server = await startServer({ 'really-png.JPG': png });
  for (const tool of ['read_media_file', 'read_file']) {
    const { content } = await server.call(tool, { path: 'really-png.JPG' });
    expect(content).toEqual([{ type: 'image', mimeType: 'image/png', data: png.toString('base64') }]);
  }
});

it('scales an image that hardly compresses down to fit a reply', async () => {
  const noise = new Jimp({ width: 2400, height: 1200, data: randomBytes(2400 * 1200 * 4) });
  const server = await startServer({ 'noise.png': await noise.getBuffer('image/png', { deflateLevel: 0 }) });
  const answer = await server.call('read_media_file', { path: 'noise.png' });
  const { width, height } = await shown(answer);
  expect(JSON.stringify(answer).length).toBeLessThan(900_000);
  expect(width).toBeGreaterThan(800);
  expect(width / height).toBeCloseTo(2, 1);
  expect(answer.text).toContain('2400 × 1200 in the file');
});

it('turns a photo upright, for each of the ways that a camera is held', async () => {
  const photo = new Jimp({ width: 64, height: 32, color: 0xffffffff });
  const jpeg = await photo.composite(new Jimp({ width: 16, height: 16, color: red })).getBuffer('image/jpeg');
  // Where the stored top left corner belongs, by EXIF orientation.
  const corners = ['0,0', '63,0', '63,31', '0,31', '0,0', '31,0', '31,63', '0,63'];
  const files = corners.map((_, index) => [`${index}.jpg`, padded(withOrientation(jpeg, index + 1))]);
  const server = await startServer(Object.fromEntries(files));
  for (const [index, corner] of corners.entries()) {
    const image = await shown(await server.call('read_media_file', { path: `${index}.jpg` }));
    const green = (image.getPixelColor(...corner.split(',').map(Number)) >>> 16) & 0xff;
    expect([index, image.width, green < 60]).toEqual([index, index < 4 ? 64 : 32, true]);
  }
});

it('converts what models do not take, or what is too large or too long', async () => {
  const server = await startServer({
    'a.bmp': await new Jimp({ width: 8, height: 8, color: red }).getBuffer('image/bmp'),
    'a.webp': padded(saved('talk.webp')),
    'strip.png': await new Jimp({ width: 9000, height: 2, color: red }).getBuffer('image/png'),
  });
  for (const path of ['a.bmp', 'a.webp', 'strip.png']) {
    const answer = await server.call('read_media_file', { path });
    expect(answer.content[0].mimeType).toBe('image/png');
    expect((await shown(answer)).width).toBeLessThanOrEqual(2000);
  }
});

it('says why an image cannot be shown', async () => {
  const png = await new Jimp({ width: 1, height: 1 }).getBuffer('image/png');
  const bomb = Buffer.from(png);
  for (const at of [16, 20]) bomb.writeUInt32BE(50_000, at);
  const heic = Buffer.from('\0\0\0\x18ftypheic\0\0\0\0mif1heic', 'latin1');
  const server = await startServer({
    'bomb.png': bomb,
    'a.heic': heic,
    'film.webp': padded(Buffer.from('RIFF\0\0\0\0WEBPVP8X\n\0\0\0\x02\0\0\0', 'latin1')),
    'text.png': 'words',
    'cut.png': padded(png.subarray(0, 40)),
  });
  const why = async (path) => (await server.call('read_media_file', { path })).text;
  expect(await why('bomb.png')).toContain('50000 × 50000 pixels');
  expect(await why('a.heic')).toContain('HEIC format');
  expect(await why('film.webp')).toContain('animated WebP');
  expect(await why('text.png')).toContain('not a real image');
  expect(await why('cut.png')).toContain('damaged');
});

it('gives audio and other files as they are, if they fit', async () => {
  const server = await startServer({ 'a.wav': 'RIFF', 'a.bin': 'x', 'long.mp3': Buffer.alloc(700_000) });
  const first = async (path) => (await server.call('read_media_file', { path })).content[0];
  expect(await first('a.wav')).toEqual({ type: 'audio', mimeType: 'audio/wav', data: btoa('RIFF') });
  expect(await first('a.bin')).toMatchObject({ type: 'resource', resource: { blob: btoa('x') } });
  expect((await server.call('read_media_file', { path: 'long.mp3' })).code).toBe('LIMIT');
});
