import { drawingText, paragraphsIn } from './drawings.ts';
import { OfficePackage, targetOfType, targetWithId, type Relation } from './office-package.ts';
import { child, children, descendants, isTrue, prefixed, type Element } from './xml.ts';

function placeholder(shape: Element): string | undefined {
  const holder = child(shape, 'nvSpPr', 'nvPr', 'ph');
  return holder && (holder.attributes['type'] ?? 'body');
}

function shapeText(shape: Element, file: OfficePackage, relations: Relation[]): string {
  switch (shape.name) {
    case 'sp': {
      const role = placeholder(shape);
      const text = role === 'sldNum' ? '' : paragraphsIn(shape);
      return text && (role === 'title' || role === 'ctrTitle') ? `# ${text}` : text;
    }
    case 'pic': {
      const description = child(shape, 'nvPicPr', 'cNvPr')?.attributes['descr'];
      return `[image${description ? `: ${description}` : ''}]\n`;
    }
    case 'graphicData':
      return `\n${drawingText(shape, file, relations) ?? '[embedded object]\n'}\n`;
    case 'Fallback':
      return '';
    default:
      return shape.children.map((each) => shapeText(each, file, relations)).join('');
  }
}

/** PowerPoint has two kinds of comment: plain text, and paragraphs with replies. */
function commentsText(list: Element | undefined, authors: Element[]): string {
  const all = children(list, 'cm').flatMap((comment) => [comment, ...descendants(comment, 'reply')]);
  const lines = all.map((comment) => {
    const author = authors.find(({ attributes }) => attributes['id'] === comment.attributes['authorId']);
    const text = child(comment, 'text')?.text ?? paragraphsIn(child(comment, 'txBody'));
    return `[comment] ${author ? `${author.attributes['name']}: ` : ''}${text.trim()}\n`;
  });
  return lines.join('');
}

export function* pptxText(bytes: Uint8Array): Generator<string> {
  const file = new OfficePackage(bytes);
  const entries = children(child(file.readMain('presentation'), 'sldIdLst'), 'sldId');
  const deck = file.relations(file.mainPart);
  const authors = ['commentAuthors', 'authors'].flatMap(
    (type) => file.read(targetOfType(deck, type))?.children ?? [],
  );
  for (const [index, entry] of entries.entries()) {
    const part = targetWithId(deck, prefixed(entry, 'id')) ?? '';
    const slide = file.read(part);
    if (!slide) throw new Error('No slide');
    const relations = file.relations(part);
    const related = (type: string) => file.read(targetOfType(relations, type));
    const notes = descendants(related('notesSlide'), 'sp')
      .filter((shape) => (placeholder(shape) ?? 'body') === 'body')
      .map(paragraphsIn)
      .join('');
    const hidden = isTrue(slide.attributes['show'] ?? '1') ? '' : ' (hidden)';
    yield (
      `${index > 0 ? '\n' : ''}--- Slide ${index + 1} of ${entries.length}${hidden} ---\n` +
      (shapeText(slide, file, relations) || '[No text on this slide.]\n') +
      (notes && `[speaker notes] ${notes}`) +
      commentsText(related('comments'), authors)
    );
  }
}
