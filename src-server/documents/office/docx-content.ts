import { table } from '../table.ts';
import type { Numbering } from './docx-numbering.ts';
import { drawingText } from './drawings.ts';
import { targetWithId, type OfficePackage, type Relation } from './office-package.ts';
import { child, descendants, isSwitchedOn, prefixed, setting, type Element } from './xml.ts';

/** What is needed to read one part of a Word file. */
export interface WordPart {
  file: OfficePackage;
  relations: Relation[];
  numbering: Numbering;
  /** The label of a footnote, endnote or comment, numbered in the order of first mention. */
  cite(kind: string, id: string | undefined): string;
}

/** Text, and the marks around it. Word splits a phrase into runs at will, so like neighbours are joined. */
type Span = [before: string, text: string, after: string];

const changeWords = new Map([
  ['ins', 'inserted'],
  ['del', 'deleted'],
  ['moveTo', 'moved here'],
  ['moveFrom', 'moved away'],
]);
const characters = new Map([
  ['tab', '\t'],
  ['ptab', '\t'],
  ['br', '\n'],
  ['cr', '\n'],
  ['noBreakHyphen', '-'],
]);
const tickBoxes = new Map([
  ['Wingdings F06F', '☐'],
  ['Wingdings F0A8', '☐'],
  ['Wingdings F0FC', '✓'],
  ['Wingdings F0FD', '☒'],
  ['Wingdings F0FE', '☑'],
]);
/** The marks that give an equation's parts their meaning once it is on one line. */
const equationMarks = new Map<string, [string, string]>([
  ['sup', ['^(', ')']],
  ['sub', ['_(', ')']],
  ['num', ['(', ')/']],
  ['den', ['(', ')']],
  ['rad', ['√(', ')']],
  ['d', ['(', ')']],
]);

function changeLabel(change: Element): string {
  const author = prefixed(change, 'author');
  return `${changeWords.get(change.name)}${author ? ` by ${author}` : ''}`;
}

function runMarks(properties: Element | undefined): [string, string] {
  if (!properties) return ['', ''];
  if (isSwitchedOn(properties, 'vanish')) return ['[hidden: ', ']'];
  if (isSwitchedOn(properties, 'strike') || isSwitchedOn(properties, 'dstrike')) return ['~~', '~~'];
  // Unmarked, ten to the power of two would read as 102.
  return setting(properties, 'vertAlign') === 'superscript' ? ['^', ''] : ['', ''];
}

function span(element: Element, part: WordPart): Span {
  const { name } = element;
  const plain = (text: string): Span => ['', text, ''];
  if (changeWords.has(name)) return [`[${changeLabel(element)}: `, inline(element, part), ']'];
  switch (name) {
    case 't':
    case 'delText':
      return plain(element.text);
    case 'r': {
      const [before, after] = runMarks(child(element, 'rPr'));
      const hasText = child(element, 't') ?? child(element, 'delText');
      return hasText ? [before, inline(element, part), after] : plain(inline(element, part));
    }
    case 'hyperlink': {
      const address = targetWithId(part.relations, prefixed(element, 'id'));
      return address ? ['[', inline(element, part), `](${address})`] : plain(inline(element, part));
    }
    case 'footnoteReference':
    case 'endnoteReference':
    case 'commentReference':
      return plain(part.cite(name.replace('Reference', ''), prefixed(element, 'id')));
    case 'txbxContent':
      return ['[text box: ', blocks(element.children, part).trim(), ']'];
    case 'graphicData':
      return plain(drawingText(element, part.file, part.relations) ?? inline(element, part));
    case 'drawing': {
      const description = descendants(element, 'docPr')[0]?.attributes['descr'];
      return plain(inline(element, part) || `[image${description ? `: ${description}` : ''}]`);
    }
    case 'checkBox':
      return plain(isSwitchedOn(element, child(element, 'checked') ? 'checked' : 'default') ? '☒' : '☐');
    case 'sym':
      return plain(tickBoxes.get(`${prefixed(element, 'font')} ${prefixed(element, 'char')}`) ?? '[symbol]');
    case 'rt':
      return ['(', inline(element, part), ')'];
    // Fallback repeats its sibling for older programs.
    case 'Fallback':
    case 'pPr':
    case 'rPr':
    case 'sdtPr':
      return plain('');
    default: {
      const [before, after] = equationMarks.get(name) ?? ['', ''];
      return [before, characters.get(name) ?? inline(element, part), after];
    }
  }
}

function inline(parent: Element, part: WordPart): string {
  let line = '';
  let open: Span = ['', '', ''];
  for (const element of parent.children) {
    const next = span(element, part);
    if (next[1] === '') continue;
    line += next[0] === open[0] && next[2] === open[2] ? next[1] : open[2] + next[0] + next[1];
    open = next;
  }
  return line + open[2];
}

function paragraph(element: Element, part: WordPart): string {
  const properties = child(element, 'pPr');
  const text = inline(element, part).replace(/^\n+/, '');
  // The empty paragraph that carries a section break takes no number.
  if (text === '' && child(properties, 'sectPr')) return '';
  // Nor does one that a tracked change removes: Word numbers the rest as if it were gone.
  const removed = child(properties, 'rPr', 'del') ?? child(properties, 'rPr', 'moveFrom');
  const prefix = removed ? '' : part.numbering.prefix(properties);
  return text.trim() === '' ? '' : `${prefix}${text}\n`;
}

function rowCells(row: Element, part: WordPart): string[] {
  const blanks = (count: number) => Array.from({ length: Math.min(count, 63) }, () => '');
  const properties = child(row, 'trPr');
  const cells = descendants(row, 'tc').flatMap((cell) => [
    blocks(cell.children, part),
    ...blanks(Number(setting(cell, 'tcPr', 'gridSpan') ?? 1) - 1),
  ]);
  const change = child(properties, 'del') ?? child(properties, 'ins');
  if (change) cells[0] = `[row ${changeLabel(change)}] ${cells[0] ?? ''}`;
  return [...blanks(Number(setting(properties, 'gridBefore') ?? 0)), ...cells];
}

/** Paragraphs and tables as text: a line for each paragraph and each row. */
export function blocks(elements: Element[], part: WordPart): string {
  let text = '';
  for (const element of elements) {
    if (element.name === 'p') text += paragraph(element, part);
    else if (element.name === 'tbl') {
      text += `\n${table(descendants(element, 'tr').map((row) => rowCells(row, part)))}\n`;
    } else if (element.name === 'altChunk') text += '[embedded content in another format, not read]\n';
    else if (element.name !== 'Fallback') text += blocks(element.children, part);
  }
  return text;
}
