import { GatefoldError } from '../contract/errors.ts';
import { documentKind } from '../documents/kinds.ts';
import { paths, quote } from '../sandbox/path-rules.ts';

const binaryEnding =
  /\.(png|jpe?g|gif|webp|bmp|ico|tiff?|hei[cf]|avif|psd|mp[34]|m4[av]|wav|ogg|flac|mov|avi|mkv|webm|zip|gz|tgz|bz2|xz|7z|rar|tar|jar|epub|dmg|iso|exe|dll|dylib|wasm|ttf|otf|woff2?|sqlite3?|lnk)$/i;

/** Text written under such a name would destroy a document, or make one that no program opens. */
export function assertTextName(asked: string, real: string): void {
  if (![asked, real].some((name) => documentKind(name) ?? binaryEnding.test(name))) return;
  const beside = `${asked.slice(0, asked.length - paths.path.extname(asked).length)}.md`;
  throw new GatefoldError(
    'NOT_TEXT',
    `${quote(asked)} names a document or binary file, which cannot be written as text. Write ${quote(beside)} beside it instead.`,
  );
}
