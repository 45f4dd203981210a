import { basename, dirname, join } from 'node:path';
import { clientConfigPaths } from '../clients/config-paths.ts';

/** The folders that hold the code that Gatefold runs. */
function installFolders(): string[] {
  const program = import.meta.dirname;
  const folders = [program];
  if (basename(dirname(program)) === 'dist') {
    // In a checkout the rest is the user's own project. In node_modules, ripgrep stands beside the package.
    const root = dirname(dirname(program));
    folders.push(dirname(program), join(root, 'package.json'), join(root, 'node_modules', '@vscode'));
    if (basename(dirname(root)) === 'node_modules') folders.push(root, join(dirname(root), '@vscode'));
  }
  if (process.versions.electron) {
    folders.push(/^.*?\.app(?=\/)/.exec(process.execPath)?.[0] ?? dirname(process.execPath));
  }
  if (process.env.APPIMAGE) folders.push(process.env.APPIMAGE);
  return folders;
}

/** What no tool may reach, in any folder: through these a model could widen its own access. */
export function unreachablePaths(home: string): string[] {
  return [home, ...installFolders(), ...clientConfigPaths(home)];
}

const workName = /^\.gatefold-[0-9a-f]+-\d+\.(new|old)$/i;

/** The name under which a change stages new content, or sets old content aside, while it commits. */
export const workNameOf = (changeId: string, step: number, use: 'new' | 'old'): string =>
  `.gatefold-${changeId}-${step}.${use}`;

export const isWorkName = (name: string): boolean => name.startsWith('.') && workName.test(name);
