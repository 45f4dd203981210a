import { GatefoldError } from '../contract/errors.ts';
import type { Verdict } from '../contract/settings.ts';
import { realSpelling } from './folders.ts';
import { placeOnPaper } from './locate.ts';
import type { Policy } from './policy.ts';
import { resolvePath } from './resolve.ts';

/** What the model may do at a path, and why: for the user, who may know more than the model is told. */
export function explain(policy: Policy, asked: string): { path: string; verdict: Verdict } {
  try {
    const { real } = resolvePath(policy, asked);
    return { path: real, verdict: policy.judge(real) };
  } catch (error) {
    if (!(error instanceof GatefoldError)) throw error;
    if (error.code === 'OUTSIDE' || error.code === 'NO_FOLDERS')
      return { path: asked, verdict: { kind: 'outside' } };
    if (error.code !== 'HIDDEN') throw error;
    const path = placeOnPaper(policy, asked);
    return {
      path,
      verdict: policy.closed(path) ?? policy.closed(realSpelling(path)) ?? { kind: 'unreachable' },
    };
  }
}
