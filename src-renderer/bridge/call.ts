import type { Argument, Bridge, Channel, Result } from '../../src-main/ipc/channels.ts';
import { GatefoldError } from '../../src-server/contract/errors.ts';

declare global {
  interface Window {
    gatefold: Bridge;
  }
}

/** Asks the main process, and throws the failure that it answers with. */
export async function call<C extends Channel>(channel: C, argument: Argument<C>): Promise<Result<C>> {
  const reply = await window.gatefold.invoke(channel, argument);
  if ('error' in reply) throw new GatefoldError(reply.error.code, reply.error.message);
  return reply.value;
}
