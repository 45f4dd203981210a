// Everything under scripts/setup runs before any dependency is installed, so it imports only Node.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export const root = join(import.meta.dirname, '..', '..');

export const isRoot = process.getuid?.() === 0;

export const onPath = (name) =>
  (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, name)));

export function stop(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/** Runs a command in the project's folder, on this terminal, and returns its exit code. */
export function run([command, ...args], options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) console.error(`${command}: ${error.message}`);
  return status ?? 1;
}

export function build() {
  console.log('Building...');
  if (run([process.execPath, 'scripts/build.js']) !== 0) stop('The build failed. The cause is above.');
}
