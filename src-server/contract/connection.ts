import * as z from 'zod';

/** One client's connection to one server. */
export const connectionInfoSchema = z.object({
  id: z.string(),
  /** Self-reported: a label, never a permission. */
  client: z.string(),
  /** The `--client` id in the config entry that started the server, if Gatefold wrote that entry. */
  registeredAs: z.string().optional(),
  /** `sessionless` is HTTP from revision 2026-07-28 on: with no connection to tie one to, it gets no grant. */
  transport: z.enum(['stdio', 'http', 'sse', 'sessionless']),
});
export type ConnectionInfo = z.infer<typeof connectionInfoSchema>;
