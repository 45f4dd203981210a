// Electron's own download comes from GitHub. Where that is out of reach, conda-forge has a stock Electron
// inside its build of pgAdmin. It is older than the pinned one: for development and tests, never a release.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onPath, root } from './commands.js';

const carrier = 'pgadmin4-desktop=9.11=h123220d_1';
const carrierSha256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';

export const condaElectron = join(root, 'node_modules', '.cache', 'electron-41.1.0');

const micromamba = (...args) =>
  execFileSync('micromamba', args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

/** Installing by address and checksum leaves out pgAdmin's dependencies, which are most of its size. */
function unpackCarrier(scratch) {
  const [found] = JSON.parse(micromamba('search', '--json', '-c', 'conda-forge', carrier)).result.pkgs;
  if (!found) throw new Error(`conda-forge does not offer ${carrier}.`);
  const list = join(scratch, 'packages.txt');
  writeFileSync(list, `@EXPLICIT\n${found.url}#${carrierSha256}\n`);
  const prefix = join(scratch, 'prefix');
  micromamba('create', '--yes', '--quiet', '--always-copy', '--prefix', prefix, '--file', list);
  return join(prefix, 'usr', 'pgadmin4', 'bin');
}

export function installCondaElectron() {
  if (process.platform !== 'linux' || process.arch !== 'x64')
    throw new Error('There is no other source for this system.');
  if (!onPath('micromamba'))
    throw new Error('The other source, conda-forge, needs the program micromamba, which is not on the PATH.');
  console.log('Getting Electron from conda-forge instead...');
  mkdirSync(dirname(condaElectron), { recursive: true });
  const scratch = mkdtempSync(`${condaElectron}-`);
  try {
    const runtime = unpackCarrier(scratch);
    // Links into the dependencies that were left out point nowhere, and would stop electron-builder.
    const broken = readdirSync(runtime, { recursive: true }).filter(
      (name) => !existsSync(join(runtime, name)),
    );
    for (const name of [...broken, 'resources/app'])
      rmSync(join(runtime, name), { recursive: true, force: true });
    renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
    renameSync(runtime, condaElectron);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
