import type { PDFDocumentProxy } from 'pdfjs-dist';
import { GatefoldError } from '../../contract/errors.ts';
import { openPdf } from './open-pdf.ts';
import { pageText } from './page-layout.ts';

interface Annotation {
  subtype: string;
  fieldName?: string;
  fieldValue?: string | string[] | null;
  titleObj?: { str: string };
  contentsObj?: { str: string };
}

/** What was typed into a form or a comment is not part of the page's own text. */
function annotationText({ subtype, fieldName, fieldValue, titleObj, contentsObj }: Annotation): string {
  if (subtype === 'Widget') return fieldValue?.length ? `[field ${fieldName}] ${String(fieldValue)}\n` : '';
  if (subtype === 'Link' || subtype === 'Popup' || !contentsObj?.str) return '';
  return `[comment] ${titleObj?.str ? `${titleObj.str}: ` : ''}${contentsObj.str}\n`;
}

async function readPage(pdf: PDFDocumentProxy, number: number): Promise<string> {
  const page = await pdf.getPage(number);
  const { items } = await page.getTextContent();
  const annotations = (await page.getAnnotations()) as Annotation[];
  page.cleanup();
  const notes = new Set(annotations.map(annotationText));
  return pageText(items.filter((item) => 'str' in item)) + [...notes].join('');
}

export async function* pdfText(bytes: Uint8Array): AsyncGenerator<string> {
  const pdf = await openPdf(bytes);
  try {
    // Pages without text are held back, since a file of nothing else is an error.
    let held = '';
    let anyText = false;
    let anyDamage = false;
    for (let number = 1; number <= pdf.numPages; number++) {
      const text = await readPage(pdf, number).catch(() => undefined);
      anyDamage ||= text === undefined;
      held += `${number > 1 ? '\n' : ''}--- Page ${number} of ${pdf.numPages} ---\n`;
      held +=
        text ||
        `[Page ${number} ${text === '' ? 'has no text: it is blank, or a scan or picture' : 'is damaged'}.]\n`;
      anyText ||= Boolean(text);
      if (!anyText) continue;
      yield held;
      held = '';
    }
    if (anyText) return;
    if (anyDamage) throw new Error('No readable page');
    throw new GatefoldError(
      'UNREADABLE_DOCUMENT',
      `has no text on ${pdf.numPages === 1 ? 'page 1, its only page' : `pages 1 to ${pdf.numPages}`}: it is probably a scan. Ask the user to run text recognition (OCR) on it.`,
    );
  } finally {
    await pdf.loadingTask.destroy();
  }
}
