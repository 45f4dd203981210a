import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { runChecks } from '../doctor/doctor.ts';
import { findHome } from '../home/home.ts';

export async function run(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: { home: { type: 'string' } } });
  const program = { binary: process.execPath, script: join(import.meta.dirname, 'gatefold.cjs') };
  const checks = await runChecks({ home: findHome(values.home), program, headless: true });
  for (const { ok, cause, cure } of checks)
    console.log(ok ? `ok       ${cause}` : `PROBLEM  ${cause}\n         ${cure}`);
  const problems = checks.filter(({ ok }) => !ok).length;
  console.log(
    problems === 0 ? '\nNo problems.' : `\n${problems} ${problems === 1 ? 'problem' : 'problems'}.`,
  );
  return problems === 0 ? 0 : 1;
}
