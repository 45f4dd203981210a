export type LineEnd = '\n' | '\r\n' | '\r';

/** How the first line at or after `from` ends, or else the first of all. A lone CR counts only where there is no LF. */
export function lineEndOf(text: string, from = 0): LineEnd | undefined {
  let feed = text.indexOf('\n', from);
  if (feed < 0 && from > 0) feed = text.indexOf('\n');
  if (feed >= 0) return text[feed - 1] === '\r' ? '\r\n' : '\n';
  return text.includes('\r') ? '\r' : undefined;
}

export function withFeeds(text: string): string {
  if (!text.includes('\r')) return text;
  return text.replaceAll(lineEndOf(text) === '\r' ? '\r' : '\r\n', '\n');
}

export function withLineEnd(text: string, lineEnd: LineEnd | undefined): string {
  return lineEnd === undefined ? text : text.replace(/\r?\n/g, lineEnd);
}

export function countFeeds(text: string, from: number, to: number): number {
  let count = 0;
  for (let at = text.indexOf('\n', from); at >= 0 && at < to; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
