import { writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { continuation, startServer } from '../support/server.ts';
import { docx, pdf, placed, saved, xlsx } from './made-files.ts';

async function read(name, bytes = saved(name)) {
  const server = await startServer({ [name]: bytes });
  return server.ok('read_text_file', { path: name });
}

const rentTable = `| Item | Deposit | Monthly |
| --- | --- | --- |
| Warehouse | 3000 | 1500 |
| Yard \\| dock |  | 200 |
| Parking spaces along the north fence of the site | 100 | Free in the first year, and then as agreed in writing |
`;

describe('files saved by LibreOffice', () => {
  it('reads a Word file with its numbers, notes, margins and tracked changes', async () => {
    expect(await read('contract.docx')).toBe(`--- Header ---
Confidential draft

--- Body ---
# Lease agreement
1. Premises
  1.1 The warehouse has 120 m^2 of floor.[footnote 1]
  1.2 It includes:
    (a) the yard;
    (b) the loading dock.
2. Rent
  2.1 Rent is due within [deleted by Reviewer: thirty][inserted by Reviewer: sixty] days.[comment 1]

${rentTable}
Договор аренды вступает в силу.
本合同自签署之日起生效。
Annex IV Plans
- See [the terms](https://example.com/terms).
[text box: Sign here]

--- Footer ---
Reference 2024/17

--- Footnotes ---
[footnote 1] Measured inside the walls.

--- Comments ---
[comment 1] Reviewer: Is this too long?
`);
  });

  it('reads a PDF by page, with its table', async () => {
    const [first, second] = (await read('contract.pdf')).split('--- Page 2 of 2 ---');
    expect(first).toMatch(/^--- Page 1 of 2 ---\n/);
    expect(first).toContain('1.1 The warehouse has 120 m^2 of floor.');
    expect(first).toContain(`\n${rentTable}\n`);
    expect(second).toContain('Договор аренды вступает в силу.\n本合同自签署之日起生效。\n');
  });

  it('reads a workbook by sheet, with dates as dates', async () => {
    expect(await read('budget.xlsx')).toBe(`--- Sheet 1 of 3: Costs ---
| Row | A | B | C | D | E | F |
| --- | --- | --- | --- | --- | --- | --- |
| 1 | Item | Date | Amount | Share | Postcode | Time |
| 2 | Аренда | 2024-02-01 | $1,234.50 | 12.5% | 00501 | 09:30:00 |
| 3 | 电费 | 2024-12-31 18:45:00 | $3.14 (=3.14159) |  |  | 36:15:00 |
| 5 | Total<br>for the year |  | 1238 | #DIV/0! |

[comment on A5] Before tax

--- Sheet 2 of 3: Old rates (hidden) ---
| Row | A |
| --- | --- |
| 1 | warehouse |

--- Sheet 3 of 3: Blank ---
[No cells on this sheet.]
`);
  });

  it('reads slides with their notes, whatever the case or variant of the ending', async () => {
    const text = await read('TALK.PPSX', saved('talk.pptx'));
    expect(text).toContain(
      '# Quarterly results\nВыручка выросла\n收入增长\n[speaker notes] Thank the warehouse team.',
    );
    expect(text).toContain(
      '--- Slide 2 of 3 (hidden) ---\n\n| Region | Sales |\n| --- | --- |\n| North | 42 |',
    );
    expect(text).toContain('--- Slide 3 of 3 ---\n[No text on this slide.]');
  });
});

describe('PDF', () => {
  it('reads a font that only names its character map, and names a page with no text', async () => {
    const text = await read('a.pdf', pdf(['BT /Chinese 12 Tf 50 700 Td <D6D0CEC4> Tj ET', '']));
    expect(text).toContain('--- Page 1 of 2 ---\n中文\n');
    expect(text).toContain('[Page 2 has no text');
  });

  it("keeps an article's columns apart", async () => {
    const column = (word, x) =>
      Array.from({ length: 12 }, (_, line) => placed(`${word} ${line}`, x, 700 - line * 14));
    const text = await read('a.pdf', pdf([[...column('left', 50), ...column('right', 320)].join('')]));
    expect(text).toContain('left 10\nleft 11\nright 0\nright 1\n');
  });

  it('reads what was typed into a form or a comment', async () => {
    const annotations =
      '<</Subtype/Widget/FT/Tx/T(Surname)/V(Okafor)/Rect[0 0 9 9]>><</Subtype/Text/T(Clerk)/Contents(Check this)/Rect[0 0 9 9]>>';
    const text = await read('a.pdf', pdf([placed('Form')], { annotations }));
    expect(text).toContain('Form\n[comment] Clerk: Check this\n[field Surname] Okafor\n');
  });
});

describe('as Word and Excel save them', () => {
  const paragraph = (properties, text) =>
    `<w:p><w:pPr>${properties}</w:pPr><w:r><w:t>${text}</w:t></w:r></w:p>`;
  const inList = (id, level) => `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${id}"/></w:numPr>`;
  const level = (at, style, text) =>
    `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${style}"/><w:lvlText w:val="${text}"/></w:lvl>`;

  it('counts clauses through styles, restarts and other scripts', async () => {
    const numbering = `<w:numbering>
      <w:abstractNum w:abstractNumId="0">${level(0, 'chineseCounting', '第%1条')}${level(1, 'russianLower', '%2)')}</w:abstractNum>
      <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
      <w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="20"/></w:lvlOverride></w:num>
    </w:numbering>`;
    const styles = `<w:styles><w:style w:styleId="Base"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>
      <w:style w:styleId="Clause"><w:basedOn w:val="Base"/></w:style></w:styles>`;
    const clause = '<w:pStyle w:val="Clause"/>';
    const body = [
      clause,
      inList(1, 1),
      inList(1, 1),
      clause + inList(0, 0),
      clause,
      inList(1, 1),
      inList(2, 0),
      inList(2, 0),
    ];
    const text = await read(
      'a.docx',
      docx(body.map((each) => paragraph(each, 'x')).join(''), { numbering, styles }),
    );
    expect(text).toBe('第一条 x\n  а) x\n  б) x\nx\n第二条 x\n  а) x\n第二十条 x\n第二十一条 x\n');
  });

  it("shows a field's result and not its code, and marks hidden text", async () => {
    const body = `<w:sdt><w:sdtContent><w:p><w:r><w:instrText>REF _Ref1</w:instrText></w:r><w:r><w:t>Clause 4</w:t></w:r>
      <w:r><w:rPr><w:vanish/></w:rPr><w:t>un</w:t></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>seen</w:t></w:r></w:p></w:sdtContent></w:sdt>`;
    expect(await read('a.docx', docx(body))).toBe('Clause 4[hidden: unseen]\n');
  });

  it('gives no number to a clause that a tracked change removes', async () => {
    const numbering = `<w:numbering><w:abstractNum w:abstractNumId="0">${level(0, 'decimal', '%1.')}</w:abstractNum>
      <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>`;
    const removed = `<w:p><w:pPr>${inList(1, 0)}<w:rPr><w:del/></w:rPr></w:pPr><w:del><w:r><w:delText>Old</w:delText></w:r></w:del></w:p>`;
    const text = await read(
      'a.docx',
      docx(removed + paragraph(inList(1, 0), 'In\u00a0force'), { numbering }),
    );
    expect(text).toBe('[deleted: Old]\n1. In force\n');
  });

  it("reads a chart's values", async () => {
    const points = (...values) =>
      values.map((value, index) => `<c:pt idx="${index}"><c:v>${value}</c:v></c:pt>`).join('');
    const chart = `<c:chartSpace><c:ser><c:tx>${points('Sales')}</c:tx><c:cat>${points('Q1', 'Q2')}</c:cat><c:val>${points(4, 7)}</c:val></c:ser></c:chartSpace>`;
    const body =
      '<w:p><w:r><w:drawing><a:graphicData><c:chart r:id="chart"/></a:graphicData></w:drawing></w:r></w:p>';
    expect(await read('a.docx', docx(body, { chart }))).toContain(
      '|  | Q1 | Q2 |\n| --- | --- | --- |\n| Sales | 4 | 7 |',
    );
  });

  it('reads 1904 dates, local date formats, inline text and formulas with no value', async () => {
    const styles = '<styleSheet><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="31"/></cellXfs></styleSheet>';
    const cells = `<c s="1"><v>43861</v></c><c s="2"><v>0</v></c><c><v>0.30000000000000004</v></c><c t="b"><v>1</v></c>
      <c t="inlineStr"><is><r><t>東</t></r><r><t>京_x000D_\n都</t></r><rPh><t>トウ</t></rPh></is></c><c><f>A1+1</f></c>`;
    const text = await read(
      'a.xlsx',
      xlsx(`<row>${cells}</row>`, { styles, properties: '<workbookPr date1904="1"/>' }),
    );
    expect(text).toContain('| 1 | 2024-02-01 | 1904-01-01 | 0.3 | TRUE | 東京<br>都 | =A1+1 |');
  });
});

it('pages a long document, and reads it anew once it has changed', async () => {
  const rows = Array.from({ length: 9000 }, (_, index) => `<row><c><v>${index * 1000}</v></c></row>`);
  const server = await startServer({ 'a.xlsx': xlsx(rows.join('')) });
  const first = continuation(await server.ok('read_text_file', { path: 'a.xlsx' }));
  expect(first.shown).not.toContain('8999000');
  expect(await server.ok('read_text_file', first.rest)).toContain('| 9000 | 8999000 |');
  writeFileSync(server.path('a.xlsx'), xlsx('<row><c><v>7</v></c></row>'));
  expect(await server.ok('read_text_file', { path: 'a.xlsx' })).toContain('| 1 | 7 |');
});
