// Opens a proved link to the app, and starts the app first where it is closed.
import { spawn } from 'node:child_process';
import { connect } from 'node:net';
import { homedir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { GatefoldError, systemCode } from '../contract/errors.ts';
import { type AppRecord, type Launch, readAppRecord } from './app-record.ts';
import { appHelloSchema, handshakeMs, protocolVersion, prove, randomHex, sameProof } from './protocol.ts';
import { Wire } from './wire.ts';

const startMs = 40_000;

export const nobodyToAsk = (cause: string, cure = 'Ask the user to open the Gatefold app, then try again.') =>
  new GatefoldError(
    'NOBODY_TO_ASK',
    `This change needs the user's approval, but ${cause}. Nothing was changed. ${cure}`,
  );

/** Null when nothing listens at the address, or what listens there does not know the secret. */
async function greet(record: AppRecord | null, signal: AbortSignal): Promise<Wire | null> {
  if (!record) return null;
  const wire = new Wire(connect(record.address));
  const giveUp = () => wire.close();
  const deadline = setTimeout(giveUp, handshakeMs);
  signal.addEventListener('abort', giveUp);
  const nonce = randomHex();
  wire.send({ version: protocolVersion, nonce });
  const hello = await wire.receive(appHelloSchema).catch(() => null);
  clearTimeout(deadline);
  signal.removeEventListener('abort', giveUp);

  if (!hello || !sameProof(hello.proof, prove(record.secret, 'app', nonce, hello.nonce))) {
    wire.close();
    return null;
  }
  if (hello.version !== protocolVersion) {
    wire.close();
    throw nobodyToAsk(
      'the Gatefold app and this server are of different versions',
      'Ask the user to restart both the app and this client.',
    );
  }
  wire.send({ proof: prove(record.secret, 'server', nonce, hello.nonce) });
  return wire;
}

/** Returns a function that tells why the start has failed, if it has. */
function startApp(launch: Launch): () => string | undefined {
  // Where the client did pass on a display, that one is the more recent.
  const env = { ...launch.env, ...process.env };
  delete env.ELECTRON_RUN_AS_NODE;
  delete env.NODE_OPTIONS;
  let failure: string | undefined;
  spawn(launch.command, launch.args, { env, cwd: homedir(), detached: true, stdio: 'ignore' })
    .on('error', (error) => {
      failure = systemCode(error) === 'ENOENT' ? 'it has been moved or removed' : systemCode(error);
    })
    .on('exit', (code, signal) => {
      // A second copy hands over to the first, and ends with 0.
      if (code !== 0) failure = `it ended with ${signal ?? `code ${code}`}`;
    })
    .unref();
  return () => failure;
}

export async function reachApp(home: string, signal: AbortSignal): Promise<Wire> {
  const record = readAppRecord(home);
  const running = await greet(record, signal);
  if (running) return running;
  signal.throwIfAborted();
  if (!record?.launch) throw nobodyToAsk('the Gatefold app is not running, so there is nobody to ask');

  const failure = startApp(record.launch);
  for (const deadline = Date.now() + startMs; Date.now() < deadline;) {
    await sleep(25, undefined, { signal });
    const started = await greet(readAppRecord(home), signal);
    if (started) return started;
    if (failure()) throw nobodyToAsk(`the Gatefold app could not be started (${failure()})`);
  }
  throw nobodyToAsk(`the Gatefold app did not answer within ${startMs / 1000} seconds of being started`);
}
