import { join } from 'node:path';
import type { PDFDocumentProxy } from 'pdfjs-dist';
import { GatefoldError } from '../../contract/errors.ts';

/** PDF.js wants the browser's class in order to load, and for glyph outlines, which are never drawn here. */
class UnusedMatrix {
  scaleSelf = () => this;
  translateSelf = () => this;
}

Object.assign(globalThis, { DOMMatrix: UnusedMatrix });

export async function openPdf(bytes: Uint8Array): Promise<PDFDocumentProxy> {
  const { push } = Array.prototype;
  const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs');
  // @ts-expect-error It has no types. Once it is loaded, PDF.js runs it on this thread.
  await import('pdfjs-dist/legacy/build/pdf.worker.mjs');
  // On Node 20 it swaps in a `push` of its own, for a corner case, which slows every parser in this process.
  Object.assign(Array.prototype, { push });
  try {
    return await getDocument({
      data: new Uint8Array(bytes),
      // Many Chinese, Japanese and Korean PDFs only name their character map. PDF.js insists on a `/`.
      cMapUrl: `${join(import.meta.dirname, 'cmaps')}/`,
      isEvalSupported: false,
      useSystemFonts: true,
      verbosity: 0,
    }).promise;
  } catch (error) {
    if ((error as Error).name !== 'PasswordException') throw error;
    throw new GatefoldError(
      'UNREADABLE_DOCUMENT',
      'is protected by a password. Ask the user for a copy without one.',
    );
  }
}
