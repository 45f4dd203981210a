import type { Launch } from '../../src-server/link/app-record.ts';

/** The desktop entry format unescapes twice: once as a string, and once as a command line. */
function quote(argument: string): string {
  const quoted = `"${argument.replace(/["`$\\]/g, '\\$&')}"`;
  return quoted.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('%', '%%');
}

export const autostartEntry = ({ command, args }: Launch) => `[Desktop Entry]
Type=Application
Name=Gatefold
Icon=gatefold
Exec=${[command, ...args].map(quote).join(' ')}
Terminal=false
`;
