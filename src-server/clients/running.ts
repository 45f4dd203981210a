import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const run = promisify(execFile);
const freshForMs = 2000;
let last: { at: number; programs: Promise<string[]> } | undefined;

async function askSystem(): Promise<string[]> {
  // tasklist gives only names, and Claude Desktop and Claude Code are both claude.exe.
  const [command, args] =
    process.platform === 'win32'
      ? ['powershell.exe', ['-NoProfile', '-NonInteractive', '-Command', '(Get-Process).Path']]
      : ['ps', ['xww', '-o', 'comm=']];
  const { stdout } = await run(command, args, { timeout: 5000, windowsHide: true, maxBuffer: 16 << 20 });
  return stdout.split('\n').map((line) => line.trim().replaceAll('\\', '/'));
}

/** The user's running programs, or none where the system does not say. */
export function runningPrograms(): Promise<string[]> {
  if (!last || performance.now() - last.at > freshForMs)
    last = { at: performance.now(), programs: askSystem().catch(() => []) };
  return last.programs;
}
