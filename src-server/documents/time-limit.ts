import { setMaxListeners } from 'node:events';

/**
 * Runs `work` with a signal that fires with `signal`, after `ms`, or when the work ends, so that nothing
 * it started outlives it. AbortSignal.any is no use here: Node 20 collects a timeout signal that only it
 * refers to, which then never fires.
 */
export async function withTimeLimit<Result>(
  ms: number,
  signal: AbortSignal | undefined,
  work: (limited: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const stop = () => controller.abort();
  const timer = setTimeout(stop, ms);
  if (signal?.aborted) stop();
  signal?.addEventListener('abort', stop);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
    stop();
  }
}
