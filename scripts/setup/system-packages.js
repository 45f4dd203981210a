// What Electron needs from a Linux system.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { isRoot, onPath, run, stop } from './commands.js';

const linux = process.platform === 'linux';

export const hasDisplay = !linux || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

export const onDisplay = (command) =>
  hasDisplay ? command : ['xvfb-run', '-a', '-s', '-screen 0 1600x1200x24', ...command];

/** Newer releases of Debian and Ubuntu have renamed some libraries. */
const libraries = [
  'libgtk-3-0t64 | libgtk-3-0',
  'libasound2t64 | libasound2',
  'libnss3',
  'libgbm1',
  'libnotify4',
  'libxss1',
  'libxtst6',
];

/** Each program with the Debian package that has it. */
const programs = { ps: 'procps', ...(!hasDisplay && { 'xvfb-run': 'xvfb', Xvfb: 'xvfb', xauth: 'xauth' }) };

function lacking(binary) {
  const linked = spawnSync('ldd', [binary], { encoding: 'utf8' }).stdout ?? '';
  const files = linked.match(/\S+(?= => not found)/g) ?? [];
  const commands = Object.keys(programs).filter((name) => !onPath(name));
  return {
    names: [...new Set([...files, ...commands])].join(', '),
    packages: [
      ...new Set([...(files.length > 0 ? libraries : []), ...commands.map((name) => programs[name])]),
    ],
  };
}

export function installSystemPackages({ binary }) {
  if (!linux) return;
  const { names, packages } = lacking(binary);
  if (!names) return;
  if (!onPath('apt-get')) stop(`This system lacks ${names}. Install them with its package manager.`);
  const install = `apt-get update -qq && apt-get satisfy -qq -y --no-install-recommends "${packages.join(', ')}"`;
  if (!isRoot) stop(`This system lacks ${names}. Run this, then try again:\n\n  sudo sh -c '${install}'`);
  console.log('Installing system packages...');
  run([install], { shell: true, env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  const still = lacking(binary).names;
  if (still) stop(`This system still lacks ${still}.`);
}

/** Chromium will not start as root with its sandbox on. For anyone else the sandbox stays on. */
export function sandboxArguments({ folder }) {
  if (isRoot) return ['--no-sandbox'];
  if (!linux || !onPath('unshare') || spawnSync('unshare', ['-Ur', 'true']).status === 0) return [];
  const helper = join(folder, 'chrome-sandbox');
  const { uid, mode } = statSync(helper);
  if (uid === 0 && mode & 0o4000) return [];
  return stop(
    "This system restricts user namespaces, so Chromium's sandbox needs its helper. Run this, then try again:" +
      `\n\n  sudo chown root "${helper}" && sudo chmod 4755 "${helper}"`,
  );
}
