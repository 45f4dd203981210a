// The one door from the window into the main process.
import { ipcMain, type IpcMainInvokeEvent } from 'electron';
import * as z from 'zod';
import { GatefoldError } from '../../src-server/contract/errors.ts';
import { type Argument, type Channel, channels, type Result } from './channels.ts';
import { asFailure } from './failure.ts';
import type { Reply } from './views.ts';

/** The handlers of the channels that start with `Prefix`. */
export type Handlers<Prefix extends string = ''> = {
  [C in Extract<Channel, `${Prefix}${string}`>]: (argument: Argument<C>) => Result<C> | Promise<Result<C>>;
};

const isChannel = (name: unknown): name is Channel =>
  typeof name === 'string' && Object.hasOwn(channels, name);

export function serveChannels(handlers: Handlers, isOurPage: (event: IpcMainInvokeEvent) => boolean): void {
  ipcMain.handle('invoke', async (event, channel: unknown, argument: unknown): Promise<Reply<unknown>> => {
    try {
      if (!isOurPage(event)) throw new GatefoldError('NOT_ALLOWED', "Only Gatefold's window may ask this.");
      if (!isChannel(channel)) throw new GatefoldError('INVALID_ARGUMENT', 'There is no such channel.');
      const checked = channels[channel].schema.safeParse(argument);
      if (!checked.success) throw new GatefoldError('INVALID_ARGUMENT', z.prettifyError(checked.error));
      return { value: await handlers[channel](checked.data as never) };
    } catch (error) {
      return { error: asFailure(error) };
    }
  });
}
