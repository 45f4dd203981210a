import { parseArgs } from 'node:util';
import { findHome } from '../home/home.ts';
import { currentToken, renewToken } from '../transports/token.ts';

export async function run(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: { new: { type: 'boolean' }, home: { type: 'string' } } });
  console.log((values.new ? renewToken : currentToken)(findHome(values.home)));
  return 0;
}
