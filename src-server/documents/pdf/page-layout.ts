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
  /** The baseline of its last wrapped line. */
  bottom: number;
  size: number;
  /** Its last cell is known to be whole. */
  wrapped?: boolean;
}

/** Gaps, in font sizes, from which two pieces are separate words, and separate cells. */
const wordGap = 0.15;
const cellGap = 1;
/** A bullet or item number alone before a gap starts a list item, not a table row. */
const listMark = /^([^\p{L}\p{N}#№]|\(?[\da-z]{1,3}[.)])$/iu;

/** More lines than this beside each other are an article's columns, not a table's cells. */
const mostLinesInCell = 8;

function lastCell({ cells }: Line): Cell {
  return cells.at(-1) as Cell;
}

function continueCell(row: Line, below: Line): void {
  const [cell, rest] = [lastCell(row), lastCell(below)];
  cell.text += ` ${rest.text}`;
  cell.right = Math.max(cell.right, rest.right);
  row.bottom = Math.min(row.bottom, below.baseline);
}

/** Text that goes back up to an earlier line, and further right, shows the lines between to be one wrapped cell. */
function foldWrappedCell(lines: Line[], baseline: number, left: number): void {
  const recent = lines.slice(-mostLinesInCell);
  const at = recent.findLastIndex((line) => Math.abs(line.baseline - baseline) < line.size * 0.2);
  const [row, ...below] = at < 0 ? [] : recent.slice(at);
  const isCell = (line: Line) =>
    line.cells.length === 1 && line.baseline < baseline && lastCell(line).right < left;
  if (!row || lastCell(row).right >= left || !below.every(isCell)) return;
  for (const line of lines.splice(lines.length - below.length)) continueCell(row, line);
  row.wrapped = true;
}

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
    if (baseline > (lines.at(-1)?.baseline ?? baseline) + size * 0.6) foldWrappedCell(lines, baseline, left);
    const line = lines.at(-1);
    const cell = line?.cells.at(-1);
    if (!line || !cell || Math.abs(baseline - line.baseline) > Math.max(size, line.size) * 0.6) {
      lines.push({ cells: [next], baseline, bottom: baseline, size });
    } else if (line.wrapped || (left - cell.right > line.size * cellGap && !listMark.test(soleText(line)))) {
      line.wrapped = false;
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

/** A line with a row of dots is the next entry in a table of contents. */
function wrapsLastCell(row: Line, line: Line): boolean {
  const { left, text } = lastCell(line);
  return (
    line.baseline < row.baseline && Math.abs(left - lastCell(row).left) < line.size && !/(\. ?){5}/.test(text)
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
    const row = rows.at(-1);
    const drop = row ? (row.bottom - line.baseline) / line.size : 0;
    if (line.cells.length > 1) {
      if (Math.abs(drop) > 5) endTable();
      rows.push(line);
    } else if (row && drop < 1.6 && wrapsLastCell(row, line)) {
      continueCell(row, line);
    } else {
      endTable();
      text += `${soleText(line)}\n`;
    }
  }
  endTable();
  return text;
}
