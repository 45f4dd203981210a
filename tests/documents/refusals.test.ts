import { randomBytes } from 'node:crypto';
import { cpSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { connect, serverPath, startServer, workspace } from '../support/server.ts';
import { docx, pdf, placed, saved, withStatedSize, xlsx } from './made-files.ts';

it('names the cause of each unreadable document, and goes on serving', async () => {
  const compound = saved('contract.doc');
  const cases = {
    'locked.pdf': [saved('locked.pdf'), 'password'],
    'locked.xlsx': [Buffer.concat([compound, Buffer.from('EncryptedPackage', 'utf16le')]), 'password'],
    'scan.pdf': [pdf(['', '']), 'no text on pages 1 to 2'],
    'old.doc': [compound, 'old'],
    'old.XLS': [compound, 'old'],
    'renamed.docx': [compound, 'old Office format'],
    'empty.pdf': ['', 'empty'],
    'words.pdf': ['just words', 'damaged'],
    'cut.pdf': [saved('contract.pdf').subarray(0, 9000), 'damaged'],
    'cut.docx': [saved('contract.docx').subarray(0, 5000), 'damaged'],
    'sheet.docx': [saved('budget.xlsx'), 'not a real .docx'],
    'letter.xlsx': [saved('contract.docx'), 'not a real .xlsx'],
    'understated.docx': [withStatedSize(docx('<w:p/>'.repeat(1e6)), 'main/main.xml', 30), 'damaged'],
    'entity.docx': [docx('<w:p><w:r><w:t>&undeclared;</w:t></w:r></w:p>'), 'damaged'],
  };
  const files = Object.fromEntries(Object.entries(cases).map(([name, [bytes]]) => [name, bytes]));
  const server = await startServer({ ...files, 'good.pdf': pdf([placed('Fine')]) });
  for (const [path, [, cause]] of Object.entries(cases)) {
    const { code, text } = await server.call('read_text_file', { path });
    expect([path, code, text]).toEqual([path, 'UNREADABLE_DOCUMENT', expect.stringContaining(cause)]);
  }
  expect(await server.ok('read_text_file', { path: 'good.pdf' })).toContain('Fine');
});

it('refuses what is too large, packed or unpacked, without unpacking it', async () => {
  const bomb = withStatedSize(docx(randomBytes(600_000).toString('hex')), 'main/main.xml', 525e6);
  const server = await startServer({ 'bomb.docx': bomb, 'huge.pdf': '' });
  truncateSync(server.path('huge.pdf'), 201 * 1024 * 1024);
  expect(await server.call('read_text_file', { path: 'bomb.docx' })).toMatchObject({
    code: 'LIMIT',
    text: expect.stringContaining('unpacks to more than 500 MB'),
  });
  expect((await server.call('read_text_file', { path: 'huge.pdf' })).text).toContain('too large: 201 MB');
});

it('stops a PDF that unpacks without end, and answers other calls meanwhile', async () => {
  const block = deflateSync(Buffer.alloc(16e6, ' '), { finishFlush: 3 });
  const endless = Buffer.concat([block, ...Array(250).fill(block.subarray(2))]);
  const bomb = pdf([deflateSync(endless).toString('latin1')], {
    filter: '/Filter[/FlateDecode/FlateDecode]',
  });
  const server = await startServer({ 'bomb.pdf': bomb, 'good.docx': saved('contract.docx') });
  const reading = server.call('read_text_file', { path: 'bomb.pdf' });
  expect(await Promise.race([reading, server.ok('read_text_file', { path: 'good.docx' })])).toContain(
    'Lease',
  );
  // Which limit comes first depends on the machine.
  expect((await reading).text).toMatch(/MB of memory|Partial: .* 20 s/);
});

it('gives what there is, marked as partial, when the text passes its limit or breaks off', async () => {
  const sharedStrings = `<sst><si><t>${'word '.repeat(200)}</t></si></sst>`;
  const rows = '<row><c t="s"><v>0</v></c></row>'.repeat(40_000);
  const server = await startServer({
    'long.xlsx': xlsx(rows, { sharedStrings }),
    'torn.xlsx': xlsx(`${'<row><c><v>1</v></c></row>'.repeat(20_000)}<row></c>`),
  });
  expect(await server.ok('read_text_file', { path: 'long.xlsx', tail: 1 })).toMatch(/Partial: .* 32 MB/);
  expect(await server.ok('read_text_file', { path: 'torn.xlsx', tail: 3 })).toMatch(
    /\| 1 \|\n\n\[Partial: .*damaged/,
  );
});

it('works from a copy of the built server with no packages beside it', async () => {
  const space = workspace({ 'a.pdf': pdf(['BT /Chinese 12 Tf 50 700 Td <D6D0CEC4> Tj ET']) });
  const copy = join(space.base, 'my copy');
  cpSync(dirname(serverPath), copy, { recursive: true });
  const server = await connect([join(copy, 'gatefold.cjs'), 'serve', space.folder, '--home', space.home]);
  expect(await server.ok('search_content', { query: '中文' })).toContain('a.pdf:2: (Page 1) 中文');
});
