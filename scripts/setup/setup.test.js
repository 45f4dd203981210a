import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

/** A project that has the real scripts and, in place of everything they start, the given files. */
function runIn(files, script, env = {}) {
  const project = mkdtempSync(join(homedir(), 'project '));
  cpSync(join(import.meta.dirname, '..'), join(project, 'scripts'), { recursive: true });
  const all = {
    'package.json': '{"type": "module"}',
    'package-lock.json': '{"packages": {}}',
    'node_modules/.package-lock.json': '{"packages": {}}',
    'node_modules/electron/package.json': '{"version": "1.0.0"}',
    'scripts/build.js': '',
    ...files,
  };
  for (const [name, content] of Object.entries(all)) {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), content, { mode: 0o755 });
  }
  const options = { cwd: project, encoding: 'utf8', env: { PATH: join(project, 'bin'), ...env } };
  return spawnSync(process.execPath, [script], options);
}

const onLinux = test.runIf(process.platform === 'linux' && process.arch === 'x64');
const electron = { 'node_modules/electron/dist/electron': '', 'node_modules/electron/dist/version': '1.0.0' };

onLinux('with no download and no micromamba, the message names both ways out', () => {
  const offline = { 'node_modules/electron/install.js': 'throw new Error("fetch failed")' };
  const { status, stdout, stderr } = runIn(offline, 'scripts/start.js');
  expect(status).toBe(1);
  expect(stdout).toContain('fetch failed');
  expect(stderr).toMatch(/micromamba.*ELECTRON_OVERRIDE_DIST_PATH/s);
});

onLinux('a missing system program is named', () => {
  const { status, stderr } = runIn({ ...electron, 'bin/ps': '' }, 'scripts/test.js');
  expect(status).toBe(1);
  expect(stderr).toContain('lacks xvfb-run, Xvfb, xauth');
});

const writes = (file, report, status) =>
  `process.getBuiltinModule('fs').writeFileSync(${file}, '${JSON.stringify(report)}'); process.exitCode = ${status}`;
const vitest = (numFailedTests, status) =>
  writes('process.argv.at(-1).split("=")[1]', { numPassedTests: 5, numFailedTests }, status);
const playwright = writes(
  'process.env.PLAYWRIGHT_JSON_OUTPUT_FILE',
  { stats: { expected: 2, flaky: 0, unexpected: 0 } },
  0,
);

onLinux.each([
  ['all pass', vitest(0, 0), '7 passed, 0 failed', 0],
  ['tests fail', vitest(3, 1), '7 passed, 3 failed', 1],
  ['a file does not load', vitest(0, 1), '7 passed, 1 failed', 1],
  ['a runner leaves no report', '', '2 passed, 1 failed', 1],
])('the last line of npm test when %s', (_, runner, line, code) => {
  const runners = {
    'node_modules/vitest/vitest.mjs': runner,
    'node_modules/@playwright/test/cli.js': playwright,
  };
  const { status, stdout } = runIn({ ...electron, ...runners, 'bin/ps': '' }, 'scripts/test.js', {
    DISPLAY: 'unused',
  });
  expect([stdout.trim().split('\n').at(-1), status]).toEqual([line, code]);
});
