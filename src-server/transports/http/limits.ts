import { limits } from '../../contract/limits.ts';

const minute = 60_000;

/** docs/http.md states each of these. */
export const httpLimits = {
  sessions: 100,
  sockets: 1000,
  batch: 100,
  /** Over all requests that are still arriving. */
  arrivingBytes: 2 * limits.messageBytes,
  /** Answers that a client has asked for and not taken. */
  unreadBytes: limits.messageBytes,
  headersMs: 10_000,
  bodyMs: minute,
  idleMs: 30 * minute,
  /** People take longer to decide than clients take to fall silent. */
  idleWithPendingChangeMs: 24 * 60 * minute,
  /** When every place is taken, a session that has been idle this long gives up its own. */
  yieldAfterMs: minute,
  /** The SDKs reopen a broken event stream after about a second. */
  reopenStreamMs: 5000,
  keepAliveMs: 15_000,
} as const;
