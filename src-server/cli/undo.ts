import { parseArgs } from 'node:util';
import { History } from '../changes/history.ts';
import { GatefoldError } from '../contract/errors.ts';
import { conflictChoiceSchema } from '../contract/history.ts';
import { findHome } from '../home/home.ts';
import { misuse, oneOf } from './flags.ts';

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { home: { type: 'string' }, 'on-conflict': { type: 'string' } },
  });
  const [changeId] = positionals;
  if (!changeId || positionals.length > 1)
    throw misuse('undo takes one change id. "gatefold log" shows them.');
  const onConflict = oneOf('--on-conflict', values['on-conflict'], conflictChoiceSchema.options) ?? 'refuse';
  const history = new History(findHome(values.home));
  const request = { kind: 'change', changeId } as const;
  try {
    const id = await history.undo(request, onConflict);
    console.log(
      id ? `Undid ${changeId}. To redo it: gatefold undo ${id}` : `Nothing is left to undo of ${changeId}.`,
    );
    return 0;
  } catch (error) {
    if (!(error instanceof GatefoldError) || error.code !== 'CONFLICT' || onConflict !== 'refuse')
      throw error;
    const choices =
      '"--on-conflict skip" undoes the rest; "--on-conflict overwrite" replaces the later work, and keeps it as a version.';
    throw new GatefoldError(error.code, `${error.message}\n${choices}`);
  }
}
