// What the app leaves in the home at each start, so that a server can reach it or start it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { privateFolder } from '../home/home.ts';
import { replaceFile } from '../home/replace-file.ts';

const launchSchema = z.object({
  command: z.string().min(1),
  args: z.array(z.string()),
  /** The display variables, which clients do not pass on to their servers. */
  env: z.record(z.string(), z.string()),
});
export type Launch = z.infer<typeof launchSchema>;

const appRecordSchema = z.object({
  format: z.literal(1),
  address: z.string().min(1),
  secret: z.string().min(32),
  /** Null where the listener is not a program that can be started again. */
  launch: launchSchema.nullable(),
});
export type AppRecord = z.infer<typeof appRecordSchema>;

const recordFile = (home: string) => join(home, 'app.json');

/** Null when it is missing or damaged. Opening the app mends both. */
export function readAppRecord(home: string): AppRecord | null {
  try {
    return appRecordSchema.parse(JSON.parse(readFileSync(recordFile(home), 'utf8')));
  } catch {
    return null;
  }
}

export function writeAppRecord(home: string, record: AppRecord): void {
  privateFolder(home);
  replaceFile(recordFile(home), JSON.stringify(record, null, 2));
}
