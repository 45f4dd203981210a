// The messages of the approval link, and the proofs with which it opens.
import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import * as z from 'zod';
import { connectionInfoSchema } from '../contract/connection.ts';
import { changeRequestSchema, decisionSchema } from '../contract/review.ts';

export const protocolVersion = 1;
export const handshakeMs = 20_000;

const hex256 = z.string().regex(/^[0-9a-f]{64}$/);

/** The server's first message and the app's answer. Every later version must keep these two shapes. */
export const serverHelloSchema = z.object({ version: z.number(), nonce: hex256 });
export const appHelloSchema = serverHelloSchema.extend({ proof: hex256 });
export const serverProofSchema = z.object({ proof: hex256 });

/** A ticket is used once on a socket, so a late answer can never fit another card. */
const ticket = z.number();

export const toAppSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('ask'),
    ticket,
    request: changeRequestSchema,
    connection: connectionInfoSchema,
  }),
  z.object({ kind: z.literal('withdraw'), ticket }),
]);
export type ToApp = z.infer<typeof toAppSchema>;

export const toServerSchema = z.object({ ticket, decision: decisionSchema });
export type ToServer = z.infer<typeof toServerSchema>;

export const randomHex = () => randomBytes(32).toString('hex');

/** Naming the speaker keeps one end's proof from being played back as the other's. */
export function prove(secret: string, speaker: 'app' | 'server', serverNonce: string, appNonce: string) {
  return createHmac('sha256', secret).update(`${speaker}:${serverNonce}:${appNonce}`).digest('hex');
}

export const sameProof = (given: string, expected: string) =>
  timingSafeEqual(Buffer.from(given, 'hex'), Buffer.from(expected, 'hex'));
