// The commands that read the log and undo, from start to exit, with a short log and a long one.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { env, gatefoldPath, overStdio } from './client.js';
import { put } from './inputs.js';
import { ms, race, table } from './measure.js';

export async function commands({ base, folder }, wanted) {
  if (!wanted('Commands')) return;
  const row = table('Commands', ['Records in the log', '`log`', '`log --json`', '`log --verify`', '`undo`']);
  for (const records of [100, 100_000]) {
    const home = ['--home', join(base, `home-${records}`)];
    const command = (...args) =>
      execFileSync(process.execPath, [gatefoldPath, ...args, ...home], {
        env,
        maxBuffer: 2 ** 30,
      }).toString();
    const path = put(join(folder, 'undone.txt'), 'before');
    const server = await overStdio([gatefoldPath, 'serve', folder, ...home]);
    for (let count = 1; count < records; count++) await server.call('get_file_info', { path });
    const lastChange = () => JSON.parse(command('log', '--json').trimEnd().split('\n').at(-1)).changeId;
    let changeId;
    const results = await race([
      { run: () => command('log'), check: (shown) => shown.includes('get_file_info') },
      { run: () => command('log', '--json'), check: (shown) => shown.split('\n').length >= records },
      { run: () => command('log', '--verify'), check: (shown) => shown.includes('the log is intact') },
      {
        async prepare() {
          await server.call('edit_file', { path, edits: [{ oldText: 'before', newText: 'after' }] });
          changeId = lastChange();
        },
        run: () => command('undo', changeId),
        check: () => readFileSync(path, 'utf8') === 'before',
      },
    ]);
    row(records.toLocaleString('en'), ...results.map(ms));
    await server.close();
  }
}
