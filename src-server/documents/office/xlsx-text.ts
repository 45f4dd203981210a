import { tableHead, tableRow } from '../table.ts';
import { OfficePackage, targetOfType, targetWithId } from './office-package.ts';
import { cellFormats, numberText, richText } from './xlsx-values.ts';
import { child, children, descendants, isTrue, prefixed, type Element } from './xml.ts';

const mostColumns = 16_384;

interface Workbook {
  strings: string[];
  formats: string[];
  from1904: boolean;
}

function columnName(column: number): string {
  const letter = String.fromCharCode(65 + ((column - 1) % 26));
  return column > 26 ? columnName(Math.floor((column - 1) / 26)) + letter : letter;
}

function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++)
    column = column * 26 + (reference.charCodeAt(at) & 31);
  if (column < 1 || column > mostColumns) throw new Error('No such column');
  return column;
}

function cellText(cell: Element, workbook: Workbook): string {
  const { t: type = 'n', s: style } = cell.attributes;
  if (type === 'inlineStr') return richText(child(cell, 'is'));
  const stored = child(cell, 'v')?.text;
  if (!stored) {
    // A program that writes formulas without working them out leaves no value.
    const formula = child(cell, 'f')?.text;
    return formula && type !== 'str' ? `=${formula}` : '';
  }
  if (type === 's') return workbook.strings[Number(stored)] ?? '';
  if (type === 'b') return isTrue(stored) ? 'TRUE' : 'FALSE';
  if (type !== 'n') return stored;
  return numberText(stored, workbook.formats[Number(style ?? 0)] ?? 'General', workbook.from1904);
}

/** A table with the sheet's own row numbers and column letters, so that a cell can be named. */
function* sheetTable(batches: Iterable<Element[]>, workbook: Workbook): Generator<string> {
  let width = 0;
  let rowNumber = 0;
  for (const batch of batches) {
    const rows: string[][] = [];
    for (const row of batch) {
      rowNumber = Number(row.attributes['r'] ?? rowNumber + 1);
      const cells = [`${rowNumber}${isTrue(row.attributes['hidden']) ? ' (hidden)' : ''}`];
      let column = 0;
      for (const cell of row.children) {
        const reference = cell.attributes['r'];
        column = reference ? columnOf(reference) : column + 1;
        const text = cellText(cell, workbook);
        if (text !== '') cells[column] = text;
      }
      if (cells.length > 1) rows.push(cells);
    }
    // The size that a sheet states is often wrong, so the head is given again where the table widens.
    const widest = rows.reduce((most, cells) => Math.max(most, cells.length), 0);
    if (widest > width) {
      const letters = Array.from({ length: widest }, (_, column) => (column ? columnName(column) : 'Row'));
      yield (width > 0 ? '\n' : '') + tableHead(letters);
      width = widest;
    }
    if (rows.length > 0) yield rows.map(tableRow).join('');
  }
  if (width === 0) yield '[No cells on this sheet.]\n';
}

function commentsText(comments: Element | undefined): string {
  const lines = descendants(comments, 'comment').map(
    (comment) => `[comment on ${comment.attributes['ref']}] ${richText(child(comment, 'text')).trim()}\n`,
  );
  return lines.length > 0 ? `\n${lines.join('')}` : '';
}

export function* xlsxText(bytes: Uint8Array): Generator<string> {
  const file = new OfficePackage(bytes);
  const root = file.readMain('workbook');
  const relations = file.relations(file.mainPart);
  const workbook: Workbook = {
    strings: [],
    formats: cellFormats(file.read(targetOfType(relations, 'styles'))),
    from1904: isTrue(child(root, 'workbookPr')?.attributes['date1904']),
  };
  const shared = targetOfType(relations, 'sharedStrings');
  for (const batch of shared ? file.stream(shared, ['sst']) : []) {
    for (const item of batch) workbook.strings.push(richText(item));
  }
  const sheets = children(child(root, 'sheets'), 'sheet');
  for (const [index, sheet] of sheets.entries()) {
    const { name, state = 'visible' } = sheet.attributes;
    const part = targetWithId(relations, prefixed(sheet, 'id')) ?? '';
    // A macro module is listed as a sheet with no part.
    const batches = part ? file.stream(part, ['sheetData']) : [];
    const title = `Sheet ${index + 1} of ${sheets.length}: ${name}${state === 'visible' ? '' : ' (hidden)'}`;
    yield `${index > 0 ? '\n' : ''}--- ${title} ---\n`;
    yield* sheetTable(batches, workbook);
    yield commentsText(file.read(targetOfType(file.relations(part), 'comments')));
  }
}
