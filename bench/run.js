// npm run bench [-- PATTERN] [--quick]: the rows whose names match, and with --quick only at their usual size.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { cpus, release, tmpdir, type } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { againstFloors } from './against-floors.js';
import { againstReference } from './against-reference.js';
import { gatefoldPath, overHttp, overStdio, referencePath } from './client.js';
import { commands } from './commands.js';
import { everyTool } from './every-tool.js';
import { realTree } from './inputs.js';
import { duringLongWork } from './long-work.js';
import { memory } from './memory.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: 'boolean' } },
});
const wanted = (name) => new RegExp(positionals[0] ?? '', 'i').test(name);

execFileSync(process.execPath, [join(import.meta.dirname, '../scripts/build.js'), 'server'], {
  stdio: 'inherit',
});
const base = realpathSync(mkdtempSync(join(tmpdir(), 'gatefold-bench-')));
try {
  const folder = join(base, 'files');
  const tree = join(folder, 'tree');
  mkdirSync(folder);
  // The brake still counts every change, but against limits that the benchmark does not reach.
  const gatefold = [
    gatefoldPath,
    'serve',
    folder,
    '--home',
    join(base, 'home'),
    '--brake-files',
    '1000000',
    '--brake-bytes',
    String(1e13),
  ];
  const place = {
    base,
    folder,
    tree,
    startReference: () => overStdio([referencePath, folder]),
    startGatefold: () => overStdio(gatefold),
    startOverHttp: () => overHttp(gatefold),
  };
  const files = realTree(tree, 27_000);
  console.log(
    `${cpus().length} x ${cpus()[0].model}, ${type()} ${release()}, Node ${process.version}; a tree of ${files} files`,
  );
  await againstReference(place, wanted, values.quick ? [1] : [1, 10]);
  await againstFloors(place, wanted);
  await everyTool(place, wanted);
  await duringLongWork(place, wanted);
  await commands(place, wanted);
  await memory(place, wanted);
} finally {
  rmSync(base, { recursive: true, force: true });
}
