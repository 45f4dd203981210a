import { isUtf8 } from 'node:buffer';

export interface FoundLine {
  number: number;
  isMatch: boolean;
  text: string;
}

const shownBytes = 500;
const bytesBeforeMatch = 150;
const headBytes = 48;

const continuesCharacter = (byte = 0) => (byte & 0xc0) === 0x80;

function excerpt(bytes: Buffer, cutBefore: boolean): string {
  let start = 0;
  let end = Math.min(bytes.length, shownBytes);
  while (cutBefore && start < 3 && continuesCharacter(bytes[start])) start++;
  while (end > shownBytes - 3 && continuesCharacter(bytes[end])) end--;
  const shown = bytes.subarray(start, end);
  if (!isUtf8(shown)) return '[not UTF-8: read this file with its `encoding`]';
  return `${cutBefore ? '…' : ''}${shown.toString().replace(/\r$/, '')}${end < bytes.length ? '…' : ''}`;
}

/**
 * Reads ripgrep's `LINE:COLUMN:text` and `LINE-text`. Of a long line it keeps only the part around the
 * match, as the bytes go by.
 */
export function foundLineReader(take: (line: FoundLine) => void): (chunk: Buffer) => void {
  let head: RegExpExecArray | null = null;
  let kept = Buffer.alloc(0);
  let toSkip = 0;
  let cutBefore = false;

  function add(piece: Buffer, last: boolean): void {
    if (!head) {
      piece = Buffer.concat([kept, piece]);
      kept = Buffer.alloc(0);
      if (!last && piece.length < headBytes) return void (kept = Buffer.from(piece));
      head = /^(\d+)(?::(\d+):|-|:)/.exec(piece.toString('latin1', 0, headBytes));
      if (!head) return;
      const column = Number(head[2] ?? 1) - 1;
      cutBefore = column > shownBytes - bytesBeforeMatch;
      toSkip = head[0].length + (cutBefore ? column - bytesBeforeMatch : 0);
    }
    const wanted = piece.subarray(toSkip, toSkip + shownBytes + 1 - kept.length);
    toSkip = Math.max(0, toSkip - piece.length);
    if (wanted.length > 0) kept = Buffer.concat([kept, wanted]);
    if (!last) return;
    take({ number: Number(head[1]), isMatch: head[0].endsWith(':'), text: excerpt(kept, cutBefore) });
    head = null;
    kept = Buffer.alloc(0);
  }

  return (chunk) => {
    let start = 0;
    for (let end; (end = chunk.indexOf(10, start)) >= 0; start = end + 1)
      add(chunk.subarray(start, end), true);
    if (start < chunk.length) add(chunk.subarray(start), false);
  };
}
