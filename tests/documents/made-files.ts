// Files for tests: those saved by an office program, and odd ones built from their parts.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';

export const saved = (name) => readFileSync(join(import.meta.dirname, 'saved', name));

/** A PDF with one page for each content stream. `/Latin` and `/Chinese` are fonts that are only named. */
export function pdf(pages, { annotations = '', filter = '' } = {}) {
  const chinese =
    '<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/GBK-EUC-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>/FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6>>>>]>>';
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, index) => `${4 + index * 2} 0 R`).join(' ')}]>>`,
    `<</Font<</Latin<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/Chinese${chinese}>>>>`,
    ...pages.flatMap((content, index) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources 3 0 R/Contents ${5 + index * 2} 0 R/Annots[${annotations}]>>`,
      `<</Length ${content.length}${filter}>>\nstream\n${content}\nendstream`,
    ]),
  ];
  let text = '%PDF-1.4\n';
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    index += `${String(text.length).padStart(10, '0')} 00000 n \n`;
    text += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${text.length}\n%%EOF\n`;
  return Buffer.from(text + index + trailer, 'latin1');
}

export const placed = (text, x = 50, y = 700) => `BT /Latin 12 Tf ${x} ${y} Td (${text}) Tj ET\n`;

const relations = (targets) =>
  `<Relationships>${Object.entries(targets)
    .map(([type, target]) => `<Relationship Id="${type}" Type="relationships/${type}" Target="${target}"/>`)
    .join('')}</Relationships>`;

/** An Office file of a main part and the parts that it refers to, by type. */
function office(main, related) {
  const parts = {
    '_rels/.rels': relations({ officeDocument: '/main/main.xml' }),
    'main/_rels/main.xml.rels': relations(
      Object.fromEntries(Object.keys(related).map((type) => [type, `${type}.xml`])),
    ),
    'main/main.xml': main,
    ...Object.fromEntries(Object.entries(related).map(([type, xml]) => [`main/${type}.xml`, xml])),
  };
  const entries = Object.entries(parts).map(([name, xml]) => [name, Buffer.from(xml)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level: 1 }));
}

export const docx = (body, related = {}) =>
  office(`<w:document><w:body>${body}</w:body></w:document>`, related);

export const xlsx = (rows, { properties = '', ...related } = {}) =>
  office(`<workbook>${properties}<sheets><sheet name="Data" r:id="worksheet"/></sheets></workbook>`, {
    worksheet: `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
    ...related,
  });

/** Changes the unpacked size that a ZIP file's directory states for a part. */
export function withStatedSize(zip, part, size) {
  const changed = Buffer.from(zip);
  changed.writeUInt32LE(size, changed.lastIndexOf(part) - 22);
  return changed;
}
