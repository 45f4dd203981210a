// `npm test`: installs what is missing, builds, and runs Vitest and then Playwright.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, run } from './setup/commands.js';
import { installDependencies } from './setup/dependencies.js';
import { installElectron } from './setup/electron.js';
import { installSystemPackages, onDisplay } from './setup/system-packages.js';

installDependencies();
installSystemPackages(installElectron());
build();

const reports = mkdtempSync(join(tmpdir(), 'gatefold-reports-'));
const vitestReport = join(reports, 'vitest.json');
const playwrightReport = join(reports, 'playwright.json');
process.env.PLAYWRIGHT_JSON_OUTPUT_FILE = playwrightReport;

const runners = [
  {
    command: [
      process.execPath,
      'node_modules/vitest/vitest.mjs',
      'run',
      '--reporter=default',
      '--reporter=json',
      `--outputFile.json=${vitestReport}`,
    ],
    report: vitestReport,
    count: (report) => [report.numPassedTests, report.numFailedTests],
  },
  {
    command: onDisplay([
      process.execPath,
      'node_modules/@playwright/test/cli.js',
      'test',
      '--reporter=list,json',
    ]),
    report: playwrightReport,
    count: ({ stats }) => [stats.expected + stats.flaky, stats.unexpected],
  },
];

let passed = 0;
let failed = 0;
for (const { command, report, count } of runners) {
  const status = run(command);
  const [good, bad] = existsSync(report) ? count(JSON.parse(readFileSync(report, 'utf8'))) : [0, 1];
  passed += good;
  // A file that does not load, or an error outside any test, fails the run with no failed test.
  failed += Math.max(bad, status === 0 ? 0 : 1);
}
rmSync(reports, { recursive: true });

console.log(`\n${passed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
