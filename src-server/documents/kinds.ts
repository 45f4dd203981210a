export type ReadableKind = 'pdf' | 'docx' | 'xlsx' | 'pptx';
export type DocumentKind = ReadableKind | 'unsupported';

const endings: Record<DocumentKind, string> = {
  pdf: 'pdf',
  docx: 'docx docm dotx dotm',
  xlsx: 'xlsx xlsm xltx xltm',
  pptx: 'pptx pptm potx potm ppsx ppsm',
  // Not .dot, .pot or .key, which are more often Graphviz, gettext and key files.
  unsupported: 'doc xls xlt xlsb ppt pps odt ott ods ots odp otp odg pages numbers wpd wps vsdx xps',
};

const kindsByEnding = new Map(
  Object.entries(endings).flatMap(([kind, list]) =>
    list.split(' ').map((ending) => [ending, kind as DocumentKind] as const),
  ),
);

export const documentEndings = [...kindsByEnding.keys()];

/** What a file's name says that it is. 'unsupported' is an office format that is neither read nor written. */
export function documentKind(name: string): DocumentKind | undefined {
  const dot = name.lastIndexOf('.');
  return dot < 0 ? undefined : kindsByEnding.get(name.slice(dot + 1).toLowerCase());
}

/** Whether a name is that of a picture made of pixels. An SVG is text. */
export function isImageName(name: string): boolean {
  return /\.(png|jpe?g|jfif|gif|webp|bmp|tiff?|heic|heif|avif)$/i.test(name);
}
