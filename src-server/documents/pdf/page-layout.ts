// A PDF holds placed pieces of text and no lines or tables. This finds them again from the positions.
import { table } from '../table.ts';

export interface Piece {
  str: string;
  width: number;
  transform: number[];
  dir: string;
  hasEOL: boolean;
}

interface Cell {
  text: string;
  left: number;
  right: number;
}

interface Line {
  cells: Cell[];
  baseline: number;
  size: number;
}

/** Gaps, in font sizes, from which two pieces are separate words, and separate cells. */
const wordGap = 0.15;
const cellGap = 1;

/** Lines in the order that they were drawn, which keeps the columns of an article apart. */
function linesOf(pieces: Piece[]): Line[] {
  const lines: Line[] = [];
  let spaced = false;
  for (const { str, width, transform, dir, hasEOL } of pieces) {
    if (str.trim() === '') {
      spaced ||= str !== '' || hasEOL;
      continue;
    }
    // Measured along the text's own direction, so that a turned page reads like an upright one.
    const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = transform;
    const scale = Math.hypot(a, b) || 1;
    const [along, across] = [(x * a + y * b) / scale, (y * a - x * b) / scale];
    const [left, baseline] = dir === 'ttb' ? [0, along] : [along, across];
    const size = Math.hypot(c, d);
    const next = { text: str, left, right: left + width };
    const line = lines.at(-1);
    const cell = line?.cells.at(-1);
    if (!line || !cell || Math.abs(baseline - line.baseline) > Math.max(size, line.size) * 0.6) {
      lines.push({ cells: [next], baseline, size });
    } else if (
      left - cell.right > line.size * cellGap &&
      !/^(\W|\(?[\da-z]{1,3}[.)])$/i.test(soleText(line))
    ) {
      line.cells.push(next);
    } else {
      const raised = size < line.size * 0.85 && baseline - line.baseline > line.size * 0.2;
      cell.text += (spaced || left - cell.right > size * wordGap ? ' ' : raised ? '^' : '') + str;
      cell.right = Math.max(cell.right, next.right);
    }
    spaced = hasEOL;
  }
  return lines;
}

/** A bullet or item number alone before a gap starts a list item, not a table row. */
function soleText({ cells }: Line): string {
  return cells.length === 1 ? (cells[0]?.text ?? '') : '';
}

/** Columns are the stretches that cells cover with no gap running down through them. */
function rowsAsTable(rows: Line[]): string {
  const edges: number[] = [];
  let covered = -Infinity;
  for (const { left, right } of rows.flatMap(({ cells }) => cells).toSorted((x, y) => x.left - y.left)) {
    if (left > covered) edges.push(left);
    covered = Math.max(covered, right);
  }
  return table(
    rows.map(({ cells }) => {
      const placed: string[] = [];
      for (const { text, left } of cells) {
        const column = edges.findLastIndex((edge) => edge <= left);
        placed[Math.max(column, placed.length)] = text;
      }
      return placed;
    }),
  );
}

export function pageText(pieces: Piece[]): string {
  let text = '';
  let rows: Line[] = [];
  const endTable = () => {
    if (rows.length > 1) text += `\n${rowsAsTable(rows)}\n`;
    else if (rows[0]) text += `${rows[0].cells.map((cell) => cell.text).join('\t')}\n`;
    rows = [];
  };
  for (const line of linesOf(pieces)) {
    if (line.cells.length > 1) rows.push(line);
    else {
      endTable();
      text += `${soleText(line)}\n`;
    }
  }
  endTable();
  return text;
}
