// `npm run package`: the unpacked app for this system in release/, and then its installers.
// --dir stops at the unpacked app. --test-build DIR puts one that Playwright can drive in DIR, from dist/ as it is.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { noticesFor } from './notices.js';
import { build, root, run, stop } from './setup/commands.js';
import { installDependencies } from './setup/dependencies.js';
import { installElectron } from './setup/electron.js';

const { values } = parseArgs({ options: { dir: { type: 'boolean' }, 'test-build': { type: 'string' } } });
const testBuild = values['test-build'];

installDependencies();
const electron = installElectron();
if (!testBuild) {
  build();
  rmSync(join(root, 'release'), { recursive: true, force: true });
}
writeFileSync(
  join(root, 'dist', 'THIRD-PARTY-NOTICES.txt'),
  noticesFor(['src-server', 'src-main', 'src-renderer']),
);

const builder = (...args) =>
  run([
    process.execPath,
    'node_modules/electron-builder/cli.js',
    '--publish=never',
    `-c.electronDist=${electron.folder}`,
    `-c.electronVersion=${electron.version}`,
    ...args,
  ]);

const forTests = [
  `-c.directories.output=${testBuild}`,
  '-c.electronFuses.enableNodeCliInspectArguments=true',
];
if (builder('--dir', ...(testBuild ? forTests : [])) !== 0) stop('Packaging failed. The cause is above.');

if (!testBuild && !values.dir) {
  if (!electron.isPinned)
    console.log(`No installers were made: Electron ${electron.version} is not the version for releases.`);
  else if (builder() === 0) console.log('The installers are in release/.');
  else {
    console.log('No installers were made. The cause is above; their tools need a connection to GitHub.');
    // Offline, the unpacked app is the expected result. On a build server it is not enough.
    if (process.env.GITHUB_ACTIONS) process.exitCode = 1;
  }
}
console.log(`The unpacked app is in ${testBuild ?? 'release/'}.`);
