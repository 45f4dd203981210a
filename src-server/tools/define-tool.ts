import type { ContentBlock, ToolAnnotations } from '@modelcontextprotocol/server';
import * as z from 'zod';
import type { Plan } from '../changes/planner.ts';
import type { Reads } from '../changes/reads.ts';
import { asGatefoldError, GatefoldError } from '../contract/errors.ts';
import type { Pace } from '../sandbox/pace.ts';
import { quote } from '../sandbox/path-rules.ts';
import type { Policy } from '../sandbox/policy.ts';
import { type Place, resolveExisting } from '../sandbox/resolve.ts';

export type Answer = string | ContentBlock[];

/** What a tool has to work with. Nothing here can write. */
export interface Call {
  policy: Policy;
  signal: AbortSignal;
  /** Runs out at the limit for long work, or when the call is cancelled. */
  pace: Pace;
  /** The most bytes of a file that one read returns, if the user has set that. */
  readLimit: number | undefined;
  reads: Reads;
  /** For the log: a tool adds each real path that it reads, and the asked one where that is refused. */
  paths: string[];
  /** For the log: the paths that failed alone, in a call that succeeds. */
  failures: { path: string; error: GatefoldError }[];
  /** Waits for a change of this connection. */
  changeStatus(id: string): Promise<string>;
}

export interface Tool<Input extends z.ZodType = z.ZodType> {
  name: string;
  title: string;
  description: string;
  input: Input;
  annotations: ToolAnnotations;
  /** Other spellings of its arguments. They work, but cost no room in the tool list. */
  aliases?: Record<string, string>;
  /** A writing tool returns a plan. */
  run(args: z.output<Input>, call: Call): Promise<Answer> | Plan;
}

export const readOnly: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };

export const writing = (hints: { idempotentHint: boolean; destructiveHint: boolean }): ToolAnnotations => ({
  readOnlyHint: false,
  ...hints,
  openWorldHint: false,
});

export const defineTool = <Input extends z.ZodType>(tool: Tool<Input>): Tool<Input> => tool;

export const count = z.number().int().min(0);
export const positive = z.number().int().min(1);
export const globs = z.array(z.string()).max(200);

export function parseArguments<Input extends z.ZodType>(
  tool: Tool<Input>,
  given: Record<string, unknown> = {},
): z.output<Input> {
  const args = { ...given };
  for (const [name, value] of Object.entries(given)) {
    const meant = tool.aliases && Object.hasOwn(tool.aliases, name) ? tool.aliases[name] : undefined;
    // Clients made for Python servers send null for an argument that they leave out.
    if (value === null || (meant && args[meant] == null)) delete args[name];
    if (value !== null && meant) args[meant] ??= value;
  }
  const result = tool.input.safeParse(args);
  if (result.success) return result.data;
  const causes = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${path.length > 0 ? `${path.join('.')}: ` : ''}${message.slice(0, 200)}`);
  const known = tool.input instanceof z.ZodObject ? Object.keys(tool.input.shape).join(', ') : '';
  throw new GatefoldError(
    'INVALID_ARGUMENT',
    `Invalid arguments for ${tool.name}. ${causes.join('; ')}. It takes: ${known || 'none'}.`,
  );
}

/** Resolves a path that must exist, notes it for the log, and words any failure of `use` with the asked path. */
export async function atPath<T>(
  call: Call,
  asked: string,
  use: (place: Place) => T | Promise<T>,
): Promise<T> {
  const index = call.paths.push(asked) - 1;
  try {
    const place = resolveExisting(call.policy, asked);
    call.paths[index] = place.real;
    return await use(place);
  } catch (error) {
    throw asGatefoldError(error, quote(asked));
  }
}

/** The last line of an answer that was cut. */
export function cutNote(shown: string, tool: string, rest: Record<string, unknown>): string {
  return `[Cut: ${shown}. For the rest, call ${tool} with ${JSON.stringify(rest)}]`;
}
