// How long a small read waits while the same server does long work.
import { join } from 'node:path';
import { flatFolder, put, text } from './inputs.js';
import { median, ms, table } from './measure.js';

export async function duringLongWork({ folder, tree, startGatefold }, wanted) {
  if (!wanted('During long work')) return;
  const row = table('A 4 KB read during long work', ['Long work', 'It takes', 'Median read', 'Slowest read']);
  const at = (name) => join(folder, 'long', name);
  const content = text(4096);
  const path = put(at('small.txt'), content);
  const large = put(at('large.txt'), text(5e7));
  flatFolder(at('many'), 10_000);
  const server = await startGatefold();
  // Loads the code for changes, which happens once.
  await server.call('create_directory', { path: at('first') });
  for (const [name, tool, input] of [
    ['Find by name in 27,000 files', 'search_files', { path: tree, pattern: '*.yml' }],
    ['Search their contents', 'search_content', { path: tree, query: 'maxEditLength' }],
    ['Copy 10,000 files', 'copy_file', { source: at('many'), destination: at('copy') }],
    ['Delete the copy', 'delete_file', { path: at('copy'), recursive: true }],
    ['Edit a 50 MB file', 'edit_file', { path: large, edits: [{ oldText: 'value7 =', newText: 'seven =' }] }],
  ]) {
    const began = performance.now();
    const work = { took: undefined };
    const done = server.call(tool, input).finally(() => (work.took = performance.now() - began));
    const waits = [];
    while (work.took === undefined) {
      const asked = performance.now();
      if ((await server.call('read_text_file', { path })) !== content)
        throw new Error(`Wrong answer: ${name}`);
      waits.push(performance.now() - asked);
    }
    await done;
    row(name, ms(work.took), ms(median(waits)), ms(waits.reduce((one, other) => Math.max(one, other))));
  }
  await server.close();
}
