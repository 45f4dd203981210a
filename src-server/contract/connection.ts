import * as z from 'zod';

/** One client's connection to one server. */
export const connectionInfoSchema = z.object({
  id: z.string(),
  /** Self-reported: a label, never a permission. */
  client: z.string(),
  /** The `--client` id in the config entry that started the server, if Gatefold wrote that entry. */
  registeredAs: z.string().optional(),
  transport: z.enum(['stdio', 'http', 'sse']),
});
export type ConnectionInfo = z.infer<typeof connectionInfoSchema>;
