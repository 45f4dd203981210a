// Shows that the proof can fail: removes each guard in turn, in a scratch copy, and expects a red test.
// Arguments choose the guards whose names hold one of them.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { guards } from './guards.js';
import { root } from './setup/commands.js';

const copy = mkdtempSync(join(tmpdir(), 'unguarded-'));
for (const name of [
  'src-server',
  'tests',
  'scripts',
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'vitest.config.js',
])
  cpSync(join(root, name), join(copy, name), { recursive: true });
symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'), 'junction');
const node = (...args) =>
  spawnSync(process.execPath, args, { cwd: copy, encoding: 'utf8', maxBuffer: 2 ** 28 });

function verdictOn([file, title]) {
  const build = node('scripts/build.js', 'server');
  if (build.status !== 0) return `BROKEN: ${build.stderr}`;
  const report = join(copy, 'report.json');
  rmSync(report, { force: true });
  const options = ['-t', title, '--bail=1', '--reporter=json', `--outputFile=${report}`];
  node('node_modules/vitest/vitest.mjs', 'run', `tests/proof/${file}.test.ts`, ...options);
  const tests = JSON.parse(readFileSync(report, 'utf8')).testResults.flatMap((each) => each.assertionResults);
  const failed = tests.find(({ status }) => status === 'failed');
  if (failed) return `red: ${failed.failureMessages[0].split('\n')[0].slice(0, 100)}`;
  return tests.some(({ status }) => status === 'passed') ? 'GREEN' : 'NOT RUN';
}

const asked = process.argv.slice(2);
const chosen = guards.filter(([name]) => asked.length === 0 || asked.some((word) => name.includes(word)));
let red = 0;
try {
  for (const [name, file, guard, without, test] of chosen) {
    const path = join(copy, 'src-server', `${file}.ts`);
    const source = readFileSync(path, 'utf8');
    writeFileSync(
      path,
      source.replaceAll(guard, () => without),
    );
    const verdict = source.includes(guard) ? verdictOn(test) : `MOVED: ${file}.ts no longer has ${guard}`;
    writeFileSync(path, source);
    if (verdict.startsWith('red')) red++;
    console.log(`${name.padEnd(56)} ${verdict}`);
  }
} finally {
  rmSync(copy, { recursive: true });
}
console.log(`${red} of ${chosen.length} removals were noticed.`);
process.exitCode = red === chosen.length ? 0 : 1;
