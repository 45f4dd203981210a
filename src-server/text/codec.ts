// Bytes to text and back, exactly or not at all.
import { isUtf8 } from 'node:buffer';
import { GatefoldError } from '../contract/errors.ts';
import { readableSize } from './sizes.ts';

export interface Codec {
  name: string;
  /** The byte order mark that the file starts with, or no bytes. */
  mark: Buffer;
  /** Undefined where the bytes are not text in this encoding. */
  decode(bytes: Buffer): string | undefined;
  encode(text: string): Buffer;
}

type Coding = Omit<Codec, 'mark'>;

const noMark = Buffer.alloc(0);
const plain = (text: string) => (text.includes('\0') ? undefined : text);

const utf8: Coding = {
  name: 'utf-8',
  decode: (bytes) => (isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined),
  encode: (text) => Buffer.from(text),
};

function utf16(name: string, toLittleEndian: (bytes: Buffer) => Buffer): Coding {
  return {
    name,
    decode(bytes) {
      const text = bytes.length % 2 === 0 ? toLittleEndian(bytes).toString('utf16le') : undefined;
      return text?.isWellFormed() ? plain(text) : undefined;
    },
    encode: (text) => toLittleEndian(Buffer.from(text, 'utf16le')),
  };
}

const unicode = [
  utf8,
  utf16('utf-16le', (bytes) => bytes),
  utf16('utf-16be', (bytes) => Buffer.from(bytes).swap16()),
].map((coding): Codec => ({ ...coding, mark: coding.encode('\ufeff') }));
export const utf8Codec: Codec = { ...utf8, mark: noMark };

/** The file's own mark decides. Without one it is UTF-8. */
export function markedCodec(start: Buffer): Codec {
  return unicode.find(({ mark }) => mark.every((byte, index) => start[index] === byte)) ?? utf8Codec;
}

/** As `markedCodec`, but a file with no mark is in `encoding`. */
export async function codecFor(start: Buffer, encoding?: string): Promise<Codec> {
  const marked = markedCodec(start);
  if (!encoding || marked !== utf8Codec) return marked;
  const label = encoding
    .toLowerCase()
    .replace(/[^a-z0-9]/g, '')
    .replace(/^utf16$/, 'utf16le')
    .replace(/sig$/, '');
  const builtIn = unicode.find(({ name }) => name.replace('-', '') === label);
  if (builtIn) return { ...builtIn, mark: noMark };
  const { default: iconv } = await import('iconv-lite');
  // The other encodings that it knows are not for files, or cannot be read from the middle.
  if (
    !iconv.encodingExists(encoding) ||
    /^(base64|hex|utf7|unicode|utf32|ucs|cesu|(cs)?iso2022)/.test(label)
  ) {
    throw new GatefoldError(
      'ENCODING',
      `The encoding ${JSON.stringify(encoding)} is not supported. Use a name such as "windows-1252", "gbk" or "shift_jis".`,
    );
  }
  return {
    name: encoding,
    mark: noMark,
    decode(bytes) {
      const text = iconv.decode(bytes, encoding, { stripBOM: false });
      return text.includes('\ufffd') ? undefined : plain(text);
    },
    encode: (text) => Buffer.from(iconv.encode(text, encoding)),
  };
}

/** Says what a file is instead of text. `sample` is where decoding failed. */
export async function notText(
  subject: string,
  size: number,
  start: Buffer,
  sample: Buffer,
  codec: Codec,
): Promise<GatefoldError> {
  const { fileTypeFromBuffer } = await import('file-type');
  const found = codec.mark.length === 0 ? await fileTypeFromBuffer(start).catch(() => undefined) : undefined;
  const type = found && !/^text\/|\/(xml|rtf)$/.test(found.mime) ? found.mime : undefined;
  if (type === undefined && !sample.includes(0)) {
    return new GatefoldError(
      'ENCODING',
      `${subject} is not valid ${codec.name} text. Give read_text_file or edit_file the file's \`encoding\`, such as "windows-1252", "windows-1251", "gbk" or "shift_jis".`,
    );
  }
  const advice = type
    ? 'read_media_file reads images and sound.'
    : 'If it is UTF-16 with no byte order mark, pass `encoding`: "utf-16le".';
  return new GatefoldError(
    'NOT_TEXT',
    `${subject} is a binary file (${type ?? 'type unknown'}, ${readableSize(size)}), not text. ${advice}`,
  );
}

export interface Decoded {
  text: string;
  codec: Codec;
}

/** A whole file as text that will encode back to the very same bytes. */
export async function decodeFile(subject: string, bytes: Buffer, encoding?: string): Promise<Decoded> {
  const codec = await codecFor(bytes, encoding);
  const body = bytes.subarray(codec.mark.length);
  const text = codec.decode(body);
  if (text === undefined) throw await notText(subject, bytes.length, bytes, body, codec);
  if (!codec.name.startsWith('utf-') && !codec.encode(text).equals(body)) {
    throw new GatefoldError(
      'ENCODING',
      `${subject} cannot be saved back as ${codec.name} without changing other bytes. Write a new file instead.`,
    );
  }
  return { text, codec };
}

export function encodeFile(subject: string, text: string, codec: Codec): Buffer {
  if (text.includes('\0') || !text.isWellFormed()) {
    throw new GatefoldError(
      'NOT_TEXT',
      `The content for ${subject} holds a NUL or half of a surrogate pair, so it is not text. Remove that character.`,
    );
  }
  const body = codec.encode(text);
  if (!codec.name.startsWith('utf-') && codec.decode(body) !== text) {
    const lost = [...new Set(text)].find((character) => codec.decode(codec.encode(character)) !== character);
    throw new GatefoldError(
      'ENCODING',
      `${subject} is in ${codec.name}, which cannot hold the new text. Use only characters of that encoding.`,
      `It has no ${JSON.stringify(lost)}.`,
    );
  }
  return codec.mark.length > 0 ? Buffer.concat([codec.mark, body]) : body;
}
