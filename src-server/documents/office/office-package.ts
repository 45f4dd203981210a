import { posix } from 'node:path';
import { unzipSync } from 'fflate';
import { GatefoldError } from '../../contract/errors.ts';
import { documentLimits, megabyte } from '../jobs.ts';
import { children, streamElements, type Element } from './xml.ts';

export interface Relation {
  id: string;
  /** The last word of its type, such as `styles` or `header`. */
  type: string;
  /** A part's name, or an outside address. */
  target: string;
}

/** Both the old formats and password-protected new ones are compound files, not ZIP files. */
function refuseCompoundFile(bytes: Uint8Array): void {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (buffer.toString('hex', 0, 4) !== 'd0cf11e0') return;
  throw new GatefoldError(
    'UNREADABLE_DOCUMENT',
    buffer.includes(Buffer.from('EncryptedPackage', 'utf16le'))
      ? 'is protected by a password. Ask the user for a copy without one.'
      : 'is in an old Office format, despite its name. Ask the user to save it again as .docx, .xlsx or .pptx.',
  );
}

const partKey = (name: string) => name.toLowerCase().replaceAll('\\', '/');

/** The ZIP file of XML parts that every Office document is. Pictures and other media stay packed. */
export class OfficePackage {
  readonly #zip: Uint8Array;
  /** Unpacked in one pass, since a pass for each would take a long deck's slides squared. */
  readonly #smallParts: Map<string, Uint8Array>;
  readonly #otherParts = new Set<string>();
  #unpackedBytes = 0;
  readonly mainPart: string;

  constructor(zip: Uint8Array) {
    refuseCompoundFile(zip);
    this.#zip = zip;
    this.#smallParts = this.#unzip((key, size) => {
      const small = size < megabyte && /\.(xml|rels)$/.test(key);
      if (!small) this.#otherParts.add(key);
      return small;
    });
    this.mainPart = targetOfType(this.relations(''), 'officeDocument') ?? '';
  }

  #unzip(wanted: (key: string, size: number) => boolean): Map<string, Uint8Array> {
    const found = unzipSync(this.#zip, {
      // fflate never writes past the stated size, so a part that understates it only reads as damaged.
      filter: ({ name, originalSize }) => {
        if (!wanted(partKey(name), originalSize)) return false;
        this.#unpackedBytes += originalSize;
        if (this.#unpackedBytes <= documentLimits.unpackedBytes) return true;
        const limit = documentLimits.unpackedBytes / megabyte;
        throw new GatefoldError('LIMIT', `is too large: it unpacks to more than ${limit} MB.`);
      },
    });
    return new Map(Object.entries(found).map(([name, bytes]) => [partKey(name), bytes]));
  }

  #unpack(part: string): Uint8Array | undefined {
    const key = partKey(part);
    return (this.#otherParts.has(key) ? this.#unzip((each) => each === key) : this.#smallParts).get(key);
  }

  /** See `streamElements`. The part must be there. */
  stream(part: string, parents: string[]): Generator<Element[]> {
    const bytes = this.#unpack(part);
    if (!bytes) throw new Error(`No part ${part}`);
    return streamElements(bytes, parents);
  }

  /** A part's root element, if the part is there. */
  read(part: string | undefined): Element | undefined {
    const bytes = part === undefined ? undefined : this.#unpack(part);
    return bytes?.length ? [...streamElements(bytes)][0]?.[0] : undefined;
  }

  /** The main part's root, which tells a workbook from a letter whatever the file is called. */
  readMain(rootName: string): Element {
    const root = this.read(this.mainPart);
    if (root?.name !== rootName) throw new Error(`No ${rootName}`);
    return root;
  }

  relations(part: string): Relation[] {
    const folder = posix.dirname(part);
    const list = this.read(posix.join(folder, '_rels', `${posix.basename(part)}.rels`));
    return children(list, 'Relationship').map(
      ({ attributes: { Id = '', Type = '', Target = '', TargetMode } }) => ({
        id: Id,
        type: posix.basename(Type),
        target:
          TargetMode === 'External'
            ? Target
            : posix.join('/', Target.startsWith('/') ? '' : folder, Target).slice(1),
      }),
    );
  }
}

export function targetOfType(relations: Relation[], wanted: string): string | undefined {
  return relations.find(({ type }) => type === wanted)?.target;
}

export function targetWithId(relations: Relation[], wanted: string | undefined): string | undefined {
  return relations.find(({ id }) => id === wanted)?.target;
}
