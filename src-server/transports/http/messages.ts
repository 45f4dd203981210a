import type { IncomingMessage } from 'node:http';
import {
  classifyInboundRequest,
  INVALID_REQUEST,
  type JSONRPCMessage,
  type JSONRPCRequest,
} from '@modelcontextprotocol/server';
import { Refusal } from './answers.ts';
import { httpLimits } from './limits.ts';

export interface Posted {
  messages: JSONRPCMessage[];
  /** Revision 2025-03-26 allows an array, which is answered with one. */
  batch: boolean;
  /** From revision 2026-07-28 on. */
  sessionless: boolean;
}

export const isRequest = (message: JSONRPCMessage): message is JSONRPCRequest =>
  'method' in message && 'id' in message;

/** Node joins repeated headers into one string, except for cookies. */
export const header = (request: IncomingMessage, name: string) => request.headers[name] as string | undefined;

/** Checks that a body is JSON-RPC, and tells by which revision's rules it is served. */
export function classify(request: IncomingMessage, body: unknown): Posted {
  const messages = (Array.isArray(body) ? body : [body]) as JSONRPCMessage[];
  if (messages.length > httpLimits.batch) {
    throw new Refusal(400, `A batch may hold at most ${httpLimits.batch} messages.`, {
      code: INVALID_REQUEST,
    });
  }
  const outcome = classifyInboundRequest({
    httpMethod: 'POST',
    protocolVersionHeader: header(request, 'mcp-protocol-version'),
    mcpMethodHeader: header(request, 'mcp-method'),
    mcpNameHeader: header(request, 'mcp-name'),
    body,
  });
  if (outcome.kind === 'reject') {
    const id = (body as { id?: unknown } | null)?.id;
    throw new Refusal(outcome.httpStatus, outcome.message, {
      code: outcome.code,
      data: outcome.data,
      id: typeof id === 'string' || typeof id === 'number' ? id : undefined,
    });
  }
  return { messages, batch: Array.isArray(body), sessionless: outcome.kind === 'modern' };
}
