// `npm run package`: this system's installers and unpacked app, in release/.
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
  run([process.execPath, 'node_modules/electron-builder/cli.js', '--publish=never', ...args]) === 0;

function makeInstallers() {
  if (electron.isPinned && builder()) return true;
  const cause = electron.isPinned
    ? 'the cause is above. Their tools need a connection to GitHub'
    : `Electron ${electron.version} is not the version for releases`;
  console.log(`No installers were made: ${cause}.`);
  // Offline, the unpacked app is the expected result. On a build server it is not enough.
  if (process.env.GITHUB_ACTIONS) process.exitCode = 1;
  return false;
}

/** From the Electron that is already here, so it needs no connection. */
const makeUnpackedApp = () =>
  builder(
    '--dir',
    `-c.electronDist=${electron.folder}`,
    `-c.electronVersion=${electron.version}`,
    ...(testBuild
      ? [`-c.directories.output=${testBuild}`, '-c.electronFuses.enableNodeCliInspectArguments=true']
      : []),
  );

if (!testBuild && !values.dir && makeInstallers())
  console.log('The installers and the unpacked app are in release/.');
else if (makeUnpackedApp()) console.log(`The unpacked app is in ${testBuild ?? 'release/'}.`);
else stop('Packaging failed. The cause is above.');
