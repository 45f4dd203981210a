/** One row of a Markdown table, kept on one line so that paging and search never split it. */
export function tableRow(cells: readonly (string | undefined)[]): string {
  const escaped = Array.from(cells, (cell = '') =>
    /[|\r\n]/.test(cell)
      ? cell
          .trim()
          .replaceAll('|', '\\|')
          .replaceAll(/[\r\n]+/g, '<br>')
      : cell.trim(),
  );
  return `| ${escaped.join(' | ')} |\n`;
}

export function tableHead(cells: readonly (string | undefined)[]): string {
  return `${tableRow(cells)}|${' --- |'.repeat(cells.length)}\n`;
}

export function table(rows: readonly (readonly (string | undefined)[])[]): string {
  const length = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const padded = rows.map((row) => Array.from({ length }, (_, column) => row[column]));
  return padded.map((row, index) => (index === 0 ? tableHead(row) : tableRow(row))).join('');
}
