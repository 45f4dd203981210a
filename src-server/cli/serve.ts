import { setTimeout } from 'node:timers/promises';
import { asGatefoldError } from '../contract/errors.ts';
import { createAtFirstSight } from '../sandbox/first-sight.ts';
import { refuseUnfitFolder } from '../sandbox/folders.ts';
import { Gateway } from '../server/gateway.ts';
import { standard } from '../tools/standard.ts';
import { serveStdio } from '../transports/stdio.ts';
import { serveOptions } from './serve-options.ts';

/** Recovery waits for the lock, which another server may hold through a long commit. */
const recoveryWaitMs = 3000;

function foldersOf({ sandbox }: Gateway): string {
  try {
    const policy = sandbox.current();
    const named = policy.folders.map(
      ({ path, real, offline }) => `${path} (${offline ? 'offline' : policy.levelAt(real).access})`,
    );
    return named.join(', ') || 'no folders yet';
  } catch (error) {
    return `no folders (${asGatefoldError(error).message})`;
  }
}

export async function run(args: string[]): Promise<number> {
  const options = serveOptions(args);
  const { home } = options;
  for (const folder of options.folders ?? []) {
    refuseUnfitFolder(folder, home);
    if (options.createsFolders) createAtFirstSight(folder, home);
  }
  const toolset = options.toolset === 'notas' ? (await import('../tools/notas.ts')).notas : standard;
  const gateway = new Gateway({ ...options, toolset });
  await Promise.race([gateway.start(), setTimeout(recoveryWaitMs, undefined, { ref: false })]);

  // A client that has closed its end of stderr must not end the server in the middle of a commit.
  process.stderr.on('error', () => {});
  const ends = [new Promise((resolve) => process.once('SIGTERM', resolve).once('SIGINT', resolve))];
  const listen = async () =>
    (await import('../transports/http.ts')).serveHttp({ gateway, home, ...options.http });
  if (options.transport === 'http') {
    const { url } = await listen();
    console.error(`Gatefold is serving ${foldersOf(gateway)} over HTTP at ${url}`);
  } else {
    ends.push(serveStdio(gateway.connect('stdio')));
    console.error(`Gatefold is serving ${foldersOf(gateway)} over stdio`);
    if (options.withHttp) {
      await listen().then(
        ({ url }) => console.error(`Gatefold HTTP: listening at ${url}`),
        (error: NodeJS.ErrnoException) =>
          console.error(`Gatefold HTTP: failed (${error.code}): ${error.message}`),
      );
    }
  }
  await Promise.race(ends);
  await gateway.close();
  await Promise.race([
    new Promise((resolve) => process.stdout.write('', resolve)),
    setTimeout(recoveryWaitMs),
  ]);
  // Searches, parsers and sockets may still be at work for a client that has gone.
  return process.exit(0);
}
