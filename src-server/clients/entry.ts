// Gatefold's own entry in a client's config.
import * as z from 'zod';
import type { ClientId } from '../contract/clients.ts';
import type { Command } from './command.ts';
import type { ConfigFile } from './config-file.ts';
import { knownClients } from './known-clients.ts';
import { type Table, tableAt } from './syntax.ts';

export const entryKey = 'gatefold';

const entrySchema = z.looseObject({
  command: z.string(),
  args: z.array(z.string()).refine((args) => args.includes('--client')),
  env: z.record(z.string(), z.unknown()).optional(),
});
type Entry = z.infer<typeof entrySchema>;

/** An entry of the same name that the user wrote for the headless server is not Gatefold's own. */
export const ownEntry = (config: ConfigFile, id: ClientId): Entry | undefined =>
  entrySchema.safeParse(tableAt(config.data, [knownClients[id].section, entryKey])).data;

export const isSwitchedOff = (entry: Entry) => entry.disabled === true || entry.enabled === false;

/** What the user or the client added to the old entry stays, except a switch that turns it off. */
export function entryFor(id: ClientId, command: Command, old?: Entry): Table {
  const { disabled: _disabled, enabled: _enabled, ...added }: Table = old ?? {};
  return {
    ...(knownClients[id].typed && { type: 'stdio' }),
    ...added,
    ...command,
    env: { ...old?.env, ...command.env },
  };
}
