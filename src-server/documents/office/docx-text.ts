import { blocks, type WordPart } from './docx-content.ts';
import { Numbering } from './docx-numbering.ts';
import { OfficePackage, targetOfType } from './office-package.ts';
import { children, prefixed } from './xml.ts';

const noteKinds = { footnote: 'Footnotes', endnote: 'Endnotes', comment: 'Comments' };

function section(title: string, text: string): string {
  return text.trim() === '' ? '' : `--- ${title} ---\n${text.trim()}\n\n`;
}

export function* docxText(bytes: Uint8Array): Generator<string> {
  const file = new OfficePackage(bytes);
  const relations = file.relations(file.mainPart);
  const related = (type: string) => file.read(targetOfType(relations, type));
  const numbering = new Numbering(related('styles'), related('numbering'));
  const cited = new Map(Object.keys(noteKinds).map((kind) => [kind, new Map<string | undefined, string>()]));
  const cite: WordPart['cite'] = (kind, id) => {
    const labels = cited.get(kind);
    const label = labels?.get(id) ?? `[${kind} ${(labels?.size ?? 0) + 1}]`;
    labels?.set(id, label);
    return label;
  };
  const partNamed = (name: string): WordPart => ({ file, numbering, cite, relations: file.relations(name) });
  const margin = (wanted: string) => {
    const parts = relations.filter(({ type }) => type === wanted);
    const texts = parts.map(({ target }) => blocks(file.read(target)?.children ?? [], partNamed(target)));
    return [...new Set(texts)].join('');
  };

  const header = section('Header', margin('header'));
  const body = partNamed(file.mainPart);
  let opening: string | undefined = header && `${header}--- Body ---\n`;
  for (const batch of file.stream(file.mainPart, ['body'])) {
    yield (opening ?? '') + blocks(batch, body);
    opening = undefined;
  }
  if (opening !== undefined) throw new Error('No body');

  let closing = section('Footer', margin('footer'));
  for (const [kind, title] of Object.entries(noteKinds)) {
    const name = targetOfType(relations, `${kind}s`);
    if (name === undefined) continue;
    const part = partNamed(name);
    const notes = new Map(children(file.read(name), kind).map((note) => [prefixed(note, 'id'), note]));
    let text = '';
    for (const [id, label] of cited.get(kind) ?? []) {
      const author = prefixed(notes.get(id), 'author');
      text += `${label} ${author ? `${author}: ` : ''}${blocks(notes.get(id)?.children ?? [], part).trim()}\n`;
    }
    closing += section(title, text);
  }
  if (closing) yield `\n${closing.trimEnd()}\n`;
}
