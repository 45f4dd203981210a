import type { GatefoldError } from '../contract/errors.ts';
import type { Policy } from '../sandbox/policy.ts';
import type { Tool } from './define-tool.ts';

/** A set of tools, and the words that go with them. */
export interface Toolset {
  tools: Tool[];
  /** With no policy, the settings are unreadable. */
  instructions(policy: Policy | undefined): string;
  failure(error: GatefoldError, args: Record<string, unknown> | undefined): string;
  waiting(change: { id: string; state: 'asking' | 'working'; why: string }): string;
}
