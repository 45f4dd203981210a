// Saves the files in saved/ again from sources/, with LibreOffice 7.4 or later. Tests do not need it.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

process.chdir(import.meta.dirname);
const profile = mkdtempSync(join(tmpdir(), 'gatefold-office-'));

function save(source, format) {
  const flags = [`-env:UserInstallation=${pathToFileURL(profile)}`, '--headless'];
  execFileSync('soffice', [...flags, '--convert-to', format, '--outdir', 'saved', `sources/${source}`]);
}

const password = {
  EncryptFile: { type: 'boolean', value: true },
  DocumentOpenPassword: { type: 'string', value: 'sesame' },
};
save('contract.fodt', `pdf:writer_pdf_Export:${JSON.stringify(password)}`);
renameSync('saved/contract.pdf', 'saved/locked.pdf');
for (const format of ['docx', 'pdf', 'doc']) save('contract.fodt', format);
save('budget.fods', 'xlsx');
save('talk.fodp', 'pptx');
save('talk.fodp', 'pdf');
save('talk.fodp', 'webp');
rmSync(profile, { recursive: true });
