// `npm run test:soak`: the tests in tests/proof in their long mode, then what they counted.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from './setup/commands.js';
import { installDependencies } from './setup/dependencies.js';

installDependencies();
const scratch = mkdtempSync(join(tmpdir(), 'gatefold-soak-'));
const figures = join(scratch, 'figures.jsonl');
process.env.GATEFOLD_SOAK = figures;

const filters = process.argv.length > 2 ? process.argv.slice(2) : ['tests/proof'];
const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--reporter=verbose', '--testTimeout=3600000'];
const status =
  run([process.execPath, 'scripts/build.js', 'server']) || run([process.execPath, ...vitest, ...filters]);

const totals = new Map();
for (const line of existsSync(figures) ? readFileSync(figures, 'utf8').trim().split('\n') : []) {
  const [name, count] = JSON.parse(line);
  totals.set(name, (totals.get(name) ?? 0) + count);
}
rmSync(scratch, { recursive: true });
for (const [name, total] of totals) console.log(`${total.toLocaleString('en').padStart(9)}  ${name}`);
process.exitCode = status;
