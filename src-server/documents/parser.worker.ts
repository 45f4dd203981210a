import { Worker } from 'node:worker_threads';
import { GatefoldError, systemCode } from '../contract/errors.ts';
import { documentLimits, readerMissing, type Job, type Report } from './jobs.ts';

// On a thread of its own, since a parser in a tight loop would never get to a timer. It also ends
// a parser whose server was killed.
const watchdog = `
  const { memoryBytes, server } = require('node:worker_threads').workerData;
  const end = () => process.kill(process.pid, 'SIGKILL');
  setInterval(() => {
    if (process.memoryUsage.rss() > memoryBytes) end();
    try { process.kill(server, 0); } catch { end(); }
  }, 50);`;
const workerData = { memoryBytes: documentLimits.memoryBytes, server: process.ppid };
new Worker(watchdog, { eval: true, workerData }).unref();

async function results(job: Job): Promise<AsyncIterable<string> | Iterable<string | Uint8Array>> {
  switch (job.kind) {
    case 'pdf':
      return (await import('./pdf/pdf-text.ts')).pdfText(job.bytes);
    case 'docx':
      return (await import('./office/docx-text.ts')).docxText(job.bytes);
    case 'xlsx':
      return (await import('./office/xlsx-text.ts')).xlsxText(job.bytes);
    case 'pptx':
      return (await import('./office/pptx-text.ts')).pptxText(job.bytes);
    case 'image':
      return [await (await import('./scale-image.ts')).scaleImage(job)];
  }
}

function send(report: Report): Promise<unknown> {
  return new Promise((sent) => process.send?.(report, sent));
}

/** No-break spaces and soft hyphens are layout, and would keep a search from finding the words. */
function plainBytes(text: string): Buffer {
  return Buffer.from(
    text
      .replaceAll(/[\u00a0\u202f]/g, ' ')
      .replaceAll('\u00ad', '')
      .replaceAll('\0', ''),
  );
}

function failureOf(error: unknown, { kind }: Job): GatefoldError {
  if (error instanceof GatefoldError) return error;
  if (systemCode(error) === 'MODULE_NOT_FOUND' || systemCode(error) === 'ENOENT')
    return new GatefoldError('IO', readerMissing);
  return new GatefoldError(
    'UNREADABLE_DOCUMENT',
    `is damaged, or is not a real ${kind === 'image' ? kind : `.${kind} file`}. Ask the user to open it and save it again.`,
  );
}

process.on('message', async (job: Job) => {
  try {
    for await (const piece of await results(job)) {
      await send({ type: 'piece', bytes: typeof piece === 'string' ? plainBytes(piece) : piece });
    }
    await send({ type: 'done' });
  } catch (error) {
    const { code, message } = failureOf(error, job);
    await send({ type: 'failed', code, message });
  }
});
// PDF.js leaves rejected promises behind on damaged files, after it has reported the damage.
process.on('unhandledRejection', () => {});
