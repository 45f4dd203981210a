// Lays hunks out as rows. Cheap for every line; colours and word marks wait until a row is on screen.
import type { Hunk } from '../../src-server/contract/review.ts';

/** A longer line goes on in further rows, so that no row is slow to draw and nothing is left out. */
const rowCharacters = 2000;
const passageCharacters = 6000;

/** Neighbouring lines of one side, coloured together so that a comment or string may span them. */
export interface Passage {
  texts: string[];
  characters: number;
}

export interface Line {
  kind: 'same' | 'added' | 'removed';
  text: string;
  /** Absent on a side that lacks the line, and where a long line goes on. */
  oldNumber?: number;
  newNumber?: number;
  passage: Passage;
  place: number;
  /** The line that this one replaces, or is replaced by. */
  partner?: Line;
}

export type Row = { kind: 'gap'; skipped: number } | { kind: 'lines'; lines: (Line | undefined)[] };

function pieces(text: string) {
  const all: string[] = [];
  let from = 0;
  do {
    const splitsPair = (text.codePointAt(from + rowCharacters - 1) ?? 0) > 0xffff;
    const to = from + rowCharacters + (splitsPair ? 1 : 0);
    all.push(text.slice(from, to));
    from = to;
  } while (from < text.length);
  return all;
}

function side() {
  let passage: Passage = { texts: [], characters: 0 };
  return (text: string) => {
    if (passage.characters > passageCharacters) passage = { texts: [], characters: 0 };
    passage.characters += text.length + 1;
    return { passage, place: passage.texts.push(text) - 1 };
  };
}

function linesOf(hunk: Hunk) {
  const lines: Line[] = [];
  const [before, after] = [side(), side()];
  let { oldStart: oldNext, newStart: newNext } = hunk;
  for (const written of hunk.lines) {
    const kind = written[0] === '+' ? 'added' : written[0] === '-' ? 'removed' : 'same';
    let oldNumber = kind === 'added' ? undefined : oldNext++;
    let newNumber = kind === 'removed' ? undefined : newNext++;
    for (const text of pieces(written.slice(1))) {
      if (kind === 'same') before(text);
      const { passage, place } = kind === 'removed' ? before(text) : after(text);
      lines.push({ kind, text, oldNumber, newNumber, passage, place });
      oldNumber = newNumber = undefined;
    }
  }
  return { lines, oldNext };
}

export function diffRows(hunks: Hunk[], layout: 'unified' | 'split'): Row[] {
  const rows: Row[] = [];
  const add = (...lines: (Line | undefined)[]) => rows.push({ kind: 'lines', lines });
  let removed: Line[] = [];
  let added: Line[] = [];
  const endReplacement = () => {
    for (let index = 0; index < Math.max(removed.length, added.length); index++) {
      const [left, right] = [removed[index], added[index]];
      if (left && right) [left.partner, right.partner] = [right, left];
      if (layout === 'split') add(left, right);
    }
    if (layout === 'unified') for (const line of removed.concat(added)) add(line);
    [removed, added] = [[], []];
  };

  let shownUntil = 1;
  for (const hunk of hunks) {
    if (hunk.oldStart > shownUntil) rows.push({ kind: 'gap', skipped: hunk.oldStart - shownUntil });
    const { lines, oldNext } = linesOf(hunk);
    for (const line of lines) {
      if (line.kind !== 'same') {
        (line.kind === 'added' ? added : removed).push(line);
        continue;
      }
      endReplacement();
      if (layout === 'split') add(line, line);
      else add(line);
    }
    endReplacement();
    shownUntil = oldNext;
  }
  return rows;
}
