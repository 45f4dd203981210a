import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, stop } from './commands.js';

const readJson = (...names) => JSON.parse(readFileSync(join(root, ...names), 'utf8'));

function matchLockFile() {
  // npm writes this file last, so an install that was cut short has none.
  if (!existsSync(join(root, 'node_modules', '.package-lock.json'))) return false;
  const installed = readJson('node_modules', '.package-lock.json').packages;
  return Object.entries(readJson('package-lock.json').packages).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
}

export function installDependencies() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    stop(`Gatefold needs Node 20.19 or later to build. This is Node ${process.versions.node}.`);
  // A linked folder is someone else's too, and `npm ci` would empty it.
  if (lstatSync(join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (matchLockFile()) return;
  console.log('Installing dependencies...');
  // No dependency needs its install script, and the project's own would only build the server twice.
  if (run(['npm ci --include=dev --ignore-scripts --loglevel=error'], { shell: true }) !== 0)
    stop('"npm ci" failed. The cause is above.');
}
