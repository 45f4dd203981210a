// The app's end of the link. It knows nothing of Electron.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { ConnectionInfo } from '../contract/connection.ts';
import type { ChangeRequest, Decision } from '../contract/review.ts';
import { privateFolder } from '../home/home.ts';
import { type Launch, readAppRecord, writeAppRecord } from './app-record.ts';
import * as protocol from './protocol.ts';
import { cardBytes, Wire } from './wire.ts';

export interface Question {
  request: ChangeRequest;
  connection: ConnectionInfo;
  /** The same for every question of one socket, and aborted when that socket closes. */
  link: AbortSignal;
  /** Aborted if the server takes the question back, or goes away, before it is answered. */
  withdrawn: AbortSignal;
  /** Only the first answer counts, and none once withdrawn. */
  answer(decision: Decision): void;
}

/** macOS allows 103 bytes, and Node cuts a longer path without a word. */
const socketPathBytes = 103;
const socketName = /^gatefold-[0-9a-f]{16}\.sock$/;

/** New at each start, so that no leftover is in the way and nobody can take the name first. */
function newAddress(home: string): string {
  const name = `gatefold-${randomBytes(8).toString('hex')}.sock`;
  if (process.platform === 'win32') return `\\\\.\\pipe\\${name}`;
  const addresses = [privateFolder(home), tmpdir()].map((folder) => join(folder, name));
  return addresses.find((address) => Buffer.byteLength(address) <= socketPathBytes) ?? join('/tmp', name);
}

async function admit(wire: Wire, secret: string): Promise<boolean> {
  const hello = await wire.receive(protocol.serverHelloSchema);
  const nonce = protocol.randomHex();
  const proofOf = (speaker: 'app' | 'server') => protocol.prove(secret, speaker, hello.nonce, nonce);
  wire.send({ version: protocol.protocolVersion, nonce, proof: proofOf('app') });
  const { proof } = await wire.receive(protocol.serverProofSchema);
  return hello.version === protocol.protocolVersion && protocol.sameProof(proof, proofOf('server'));
}

async function serve(socket: Socket, secret: string, onQuestion: (question: Question) => void) {
  const wire = new Wire(socket);
  const link = new AbortController();
  const open = new Map<number, AbortController>();
  const deadline = setTimeout(() => wire.close(), protocol.handshakeMs);
  try {
    if (!(await admit(wire, secret))) return;
    clearTimeout(deadline);
    for (;;) {
      const message = await wire.receive(protocol.toAppSchema, cardBytes);
      const { ticket } = message;
      open.get(ticket)?.abort();
      open.delete(ticket);
      if (message.kind === 'withdraw') continue;
      const withdrawal = new AbortController();
      open.set(ticket, withdrawal);
      onQuestion({
        request: message.request,
        connection: message.connection,
        link: link.signal,
        withdrawn: withdrawal.signal,
        answer(decision) {
          if (open.get(ticket) !== withdrawal) return;
          open.delete(ticket);
          wire.send({ ticket, decision } satisfies protocol.ToServer);
        },
      });
    }
  } catch {
    // A closed socket and garbage end alike: the link is dropped, and nothing on it is approved.
  } finally {
    clearTimeout(deadline);
    wire.close();
    for (const withdrawal of open.values()) withdrawal.abort();
    open.clear();
    link.abort();
  }
}

/** Listens, and records in the home how to reach and to start this program. Returns the function that stops. */
export async function listenForQuestions(
  home: string,
  launch: Launch | null,
  onQuestion: (question: Question) => void,
): Promise<() => void> {
  const secret = protocol.randomHex();
  const address = newAddress(home);
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket);
    void serve(socket, secret, onQuestion).then(() => sockets.delete(socket));
  });
  const stop = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  await once(server.listen(address), 'listening');
  try {
    const stale = readAppRecord(home)?.address;
    writeAppRecord(home, { format: 1, address, secret, launch });
    if (stale && process.platform !== 'win32' && socketName.test(basename(stale)))
      rmSync(stale, { force: true });
  } catch (error) {
    stop();
    throw error;
  }
  return stop;
}
