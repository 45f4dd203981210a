// Text, tables, charts and diagrams, in the drawing language that all three Office formats share.
import { table } from '../table.ts';
import { styledNumber } from './number-styles.ts';
import { targetWithId, type OfficePackage, type Relation } from './office-package.ts';
import { child, children, descendants, prefixed, type Element } from './xml.ts';
import { numberText } from './xlsx-values.ts';

function runText(run: Element): string {
  if (run.name === 'br') return '\n';
  const raised = Number.parseInt(child(run, 'rPr')?.attributes['baseline'] ?? '0') > 0;
  return (raised ? '^' : '') + (child(run, 't')?.text ?? '');
}

/** `scheme` is a name such as `alphaLcParenR`. */
function listNumber(count: number, scheme: string): string {
  const [, alphabet, letterCase] = /^(alpha|roman)(Lc|Uc)/.exec(scheme) ?? [];
  const style = `${letterCase === 'Lc' ? 'lower' : 'upper'}${alphabet === 'alpha' ? 'Letter' : 'Roman'}`;
  const number = styledNumber(count, alphabet ? style : 'decimal');
  return scheme.endsWith('ParenBoth') ? `(${number}) ` : `${number}${scheme.endsWith('ParenR') ? ')' : '.'} `;
}

/** The paragraphs anywhere in `holder`, a line each, indented and numbered as in their list. */
export function paragraphsIn(holder: Element | undefined): string {
  const counts: (number | undefined)[] = [];
  let text = '';
  for (const paragraph of descendants(holder, 'p')) {
    const line = paragraph.children.map(runText).join('');
    if (line.trim() === '') continue;
    const properties = child(paragraph, 'pPr');
    const level = Math.min(Math.abs(Number.parseInt(properties?.attributes['lvl'] ?? '') || 0), 8);
    const numbered = child(properties, 'buAutoNum')?.attributes;
    const count = numbered && (counts[level] ?? Number(numbered['startAt'] ?? 1) - 1) + 1;
    counts.length = level;
    counts[level] = count;
    const bullet = child(properties, 'buChar') ? '- ' : '';
    text += `${'  '.repeat(level)}${count ? listNumber(count, numbered['type'] ?? '') : bullet}${line}\n`;
  }
  return text;
}

/** A chart stores the values that it last showed. */
function chartText(chart: Element | undefined): string {
  const points = (series: Element, ...names: string[]) => {
    const holder = series.children.find(({ name }) => names.includes(name));
    const format = descendants(holder, 'formatCode')[0]?.text;
    const values: string[] = [];
    for (const point of descendants(holder, 'pt')) {
      const value = child(point, 'v')?.text ?? '';
      values[Number(point.attributes['idx'])] ??= format ? numberText(value, format, false) : value;
    }
    return values;
  };
  const allSeries = descendants(chart, 'ser');
  const rows = allSeries.flatMap((series, index) => {
    const values = [descendants(child(series, 'tx'), 'v')[0]?.text, ...points(series, 'val', 'yVal')];
    return index === 0 || child(series, 'xVal') ? [['', ...points(series, 'cat', 'xVal')], values] : [values];
  });
  const title = paragraphsIn(child(chart, 'chart', 'title')).trim();
  return `[chart${title && `: ${title}`}]\n${table(rows)}`;
}

/** The table, chart or diagram in a `graphicData` element, if it holds one. */
export function drawingText(data: Element, file: OfficePackage, relations: Relation[]): string | undefined {
  const grid = child(data, 'tbl');
  if (grid) return table(children(grid, 'tr').map((row) => children(row, 'tc').map(paragraphsIn)));
  const chart = child(data, 'chart');
  if (chart) return chartText(file.read(targetWithId(relations, prefixed(chart, 'id'))));
  const diagram = child(data, 'relIds');
  return diagram && `[diagram]\n${paragraphsIn(file.read(targetWithId(relations, prefixed(diagram, 'dm'))))}`;
}
