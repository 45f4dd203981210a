// Which clients are connected now: one small file a connection, named after the process that serves it.
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { type ConnectionInfo, connectionInfoSchema } from '../contract/connection.ts';
import { privateFolder } from '../home/home.ts';
import { hasEnded, ownMark } from '../home/process-mark.ts';

type LiveConnection = ConnectionInfo & { since: string };

export const presenceFolder = (home: string) => join(home, 'presence');

/** Presence only colours a label, so no failure here may reach a client. */
function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Removes what killed servers left behind, and returns the rest. */
function liveFiles(home: string): string[] {
  const folder = presenceFolder(home);
  return (quietly(() => readdirSync(folder)) ?? []).flatMap((name) => {
    const file = join(folder, name);
    if (!hasEnded(name.slice(0, name.indexOf('.')))) return [file];
    quietly(() => rmSync(file));
    return [];
  });
}

/** Returns the function that takes the announcement back. */
export function announce(home: string, info: ConnectionInfo): () => void {
  const file = quietly(() => {
    const path = join(privateFolder(presenceFolder(home)), `${ownMark()}.${randomUUID()}.json`);
    writeFileSync(path, JSON.stringify({ ...info, since: new Date().toISOString() }), { mode: 0o600 });
    return path;
  });
  return () => {
    if (file) quietly(() => rmSync(file));
    // Where the app never runs, nothing else would tidy up.
    liveFiles(home);
  };
}

export function liveConnections(home: string): LiveConnection[] {
  const schema = connectionInfoSchema.extend({ since: z.string() });
  return liveFiles(home).flatMap(
    (file) => quietly(() => schema.parse(JSON.parse(readFileSync(file, 'utf8')))) ?? [],
  );
}
