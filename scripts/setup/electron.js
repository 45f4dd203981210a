import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, stop } from './commands.js';
import { condaElectron, installCondaElectron } from './conda-electron.js';

const electronPackage = join(root, 'node_modules', 'electron');
const binaryName =
  { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }[process.platform] ?? 'electron';

const holdsElectron = (folder) => existsSync(join(folder, binaryName));

function findFolder() {
  const given = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (given) return holdsElectron(given) ? given : stop(`ELECTRON_OVERRIDE_DIST_PATH has no ${binaryName}.`);
  const own = join(electronPackage, 'dist');
  const present = [own, condaElectron].find(holdsElectron);
  if (present) return present;
  console.log('Downloading Electron...');
  const { stderr } = spawnSync(process.execPath, [join(electronPackage, 'install.js')], { encoding: 'utf8' });
  if (holdsElectron(own)) return own;
  console.log(`Electron's download failed: ${/^\w*Error.*/m.exec(stderr)?.[0] ?? stderr.trim()}`);
  try {
    installCondaElectron();
  } catch (error) {
    stop(
      `Electron could not be installed. ${error.message}\n` +
        'Try again with a connection to GitHub, or set ELECTRON_OVERRIDE_DIST_PATH to an unpacked Electron.',
    );
  }
  return condaElectron;
}

/** Gets an Electron, and points every program started from here at it. */
export function installElectron() {
  const folder = findFolder();
  process.env.ELECTRON_OVERRIDE_DIST_PATH = folder;
  // Editors that are built on Electron leave this set in their terminals.
  delete process.env.ELECTRON_RUN_AS_NODE;
  const version = readFileSync(join(folder, 'version'), 'utf8').trim().replace(/^v/, '');
  const pinned = JSON.parse(readFileSync(join(electronPackage, 'package.json'), 'utf8')).version;
  if (version !== pinned) console.log(`Using Electron ${version} from ${folder}, not the pinned ${pinned}.`);
  return { folder, binary: join(folder, binaryName), version, isPinned: version === pinned };
}
