// What an edit falls back on when its old text is not in the file as typed. All texts here have LF line ends.
export interface Match {
  from: number;
  to: number;
  replacement: string;
}

const indentOf = (line: string) => line.slice(0, line.length - line.trimStart().length);

/** Carries indentation from the way the model typed the old lines over to the way the file has them. */
function reindenter(typed: string[], actual: string[]): (line: string, index: number) => string {
  const pairs = typed.flatMap((line, index) =>
    line.trim() ? [{ typed: indentOf(line), actual: indentOf(actual[index] ?? '') }] : [],
  );
  const [base = { typed: '', actual: '' }] = pairs;
  const other = pairs.find(
    (pair) => pair.typed.length !== base.typed.length && pair.actual.length !== base.actual.length,
  );
  const unit = pairs.find((pair) => pair.actual)?.actual[0];
  return (line, index) => {
    if (line === typed[index]) return actual[index] ?? line;
    const indent = indentOf(line);
    const body = line.slice(indent.length);
    if (body === '') return line;
    if (typed[index]?.trim() && indentOf(typed[index]) === indent)
      return indentOf(actual[index] ?? '') + body;
    const known = pairs.find((pair) => pair.typed === indent);
    if (known) return known.actual + body;
    let scale = 1;
    if (other) scale = (other.actual.length - base.actual.length) / (other.typed.length - base.typed.length);
    else if (unit && unit !== (indent[0] ?? base.typed[0])) {
      scale = base.typed && base.actual ? base.actual.length / base.typed.length : unit === '\t' ? 1 / 4 : 4;
    }
    const width = base.actual.length + Math.round((indent.length - base.typed.length) * scale);
    return (unit ?? indent[0] ?? ' ').repeat(Math.max(0, width)) + body;
  };
}

/** Whole lines that equal the old ones but for the white space around them. */
export function looseMatches(
  text: string,
  { oldText, newText }: { oldText: string; newText: string },
): Match[] {
  if (oldText.trim() === '') return [];
  const closed = oldText.endsWith('\n');
  const typed = (closed ? oldText.slice(0, -1) : oldText).split('\n');
  const lines = text.split('\n');
  const squeeze = (all: string[]) => `\n${all.map((line) => line.trim()).join('\n')}\n`;
  const [haystack, needle] = [squeeze(lines), squeeze(typed)];
  const matches: Match[] = [];
  const at = { line: 0, squeezed: 0, text: 0 };
  for (
    let found = haystack.indexOf(needle);
    found >= 0;
    found = haystack.indexOf(needle, found + needle.length - 1)
  ) {
    for (; at.squeezed < found; at.line++) {
      at.squeezed = haystack.indexOf('\n', at.squeezed + 1);
      at.text += (lines[at.line]?.length ?? 0) + 1;
    }
    const actual = lines.slice(at.line, at.line + typed.length);
    const end = at.text + actual.join('\n').length;
    const replacement = newText.split('\n').map(reindenter(typed, actual)).join('\n');
    const atEnd = closed && end === text.length;
    matches.push({
      from: at.text,
      to: closed && !atEnd ? end + 1 : end,
      replacement: atEnd ? replacement.replace(/\n$/, '') : replacement,
    });
  }
  return matches;
}

/** The numbered lines that look most like `oldText`, by the pairs of letters that they share with its longest line. */
export function nearestLines(text: string, oldText: string): string | undefined {
  const typed = oldText.split('\n').map((line) => line.trim().slice(0, 200));
  const probe = typed.reduce((longest, line) => (line.length > longest.length ? line : longest));
  const pairAt = (line: string, at: number) => line.charCodeAt(at) * 65_536 + line.charCodeAt(at + 1);
  const pairs = new Set(Array.from({ length: probe.length - 1 }, (_, at) => pairAt(probe, at)));
  const lines = text.slice(0, 4_000_000).split('\n');
  let best = { score: 0, index: -1 };
  for (const [index, whole] of lines.entries()) {
    const line = whole.trim().slice(0, 400);
    let shared = 0;
    for (let at = 0; at < line.length - 1; at++) if (pairs.has(pairAt(line, at))) shared++;
    const score = Math.min(shared, probe.length) / (line.length + probe.length);
    if (score > best.score) best = { score, index };
  }
  if (best.index < 0) return undefined;
  const first = Math.max(0, best.index - Math.min(typed.indexOf(probe), 10));
  const shown = lines.slice(first, first + Math.min(typed.length, 20));
  return `Nearest text:\n${shown.map((line, index) => `${first + index + 1}: ${line.slice(0, 400).toWellFormed()}`).join('\n')}`;
}
