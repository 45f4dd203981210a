import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { GatefoldError } from '../contract/errors.ts';

/** The app carries ripgrep beside the server. An npm install has it as a package, built for that system. */
export async function ripgrepPath(serverFolder = import.meta.dirname): Promise<string> {
  const beside = join(serverFolder, process.platform === 'win32' ? 'rg.exe' : 'rg');
  if (existsSync(beside)) return beside;
  try {
    return (await import('@vscode/ripgrep')).rgPath;
  } catch {
    throw new GatefoldError(
      'IO',
      'Content search needs ripgrep, which is missing. Ask the user to install Gatefold again.',
    );
  }
}
