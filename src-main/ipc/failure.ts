import { asGatefoldError } from '../../src-server/contract/errors.ts';
import type { Failure } from './views.ts';

/** An error as a plain value, which keeps its code on the way to the window or from a worker. */
export function asFailure(error: unknown): Failure {
  // The user, unlike a model, may be told any path.
  const { code, message } = asGatefoldError(error, (error as NodeJS.ErrnoException | undefined)?.path);
  return { code, message };
}
