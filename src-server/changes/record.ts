// A change as it is stored, in the intent file and then in the journal. docs/changes.md has the format.
import { GatefoldError } from '../contract/errors.ts';
import type { LogEntry } from '../contract/log.ts';
import { type Entry, filesIn, hashOf } from '../sandbox/entry.ts';
import { stampOf } from '../sandbox/open-file.ts';
import { pathsOf, type Put, type Step } from '../sandbox/step.ts';

export interface ChangeRecord {
  format: 1;
  time: string;
  id: string;
  client: string;
  connection: string;
  tool: string;
  decision: 'auto' | 'approved' | 'grant';
  /** The allowed folders that it touches. */
  folders: string[];
  undoable: boolean;
  undoes?: string[] | undefined;
  steps: Step[];
}

function mapEntries(step: Step, map: (entry: Entry) => unknown): unknown {
  if (step.kind === 'move') return step;
  return { ...step, before: step.before && map(step.before), after: step.after && map(step.after) };
}

function stored(entry: Entry): unknown {
  if (entry.kind === 'folder')
    return { ...entry, children: [...entry.children].map(([name, child]) => [name, stored(child)]) };
  return entry.kind === 'file' ? { ...entry, bytes: undefined, found: undefined, written: undefined } : entry;
}

/** JSON has the children as a list of pairs, which is what a Map is made from. */
function revived(entry: Entry): Entry {
  if (entry.kind !== 'folder') return entry;
  return { ...entry, children: new Map([...entry.children].map(([name, child]) => [name, revived(child)])) };
}

export function recordToLine({ format, time, id, ...rest }: ChangeRecord): string {
  const steps = rest.steps.map((step) =>
    step.kind === 'move' ? { ...step, stamp: undefined } : mapEntries(step, stored),
  );
  return `${JSON.stringify({ format, time, id, ...rest, steps })}\n`;
}

/** Undefined for a line that was torn or damaged. */
export function recordFromLine(line: string): ChangeRecord | undefined {
  let record: ChangeRecord;
  try {
    record = JSON.parse(line);
    if (record.format === 1)
      return { ...record, steps: record.steps.map((step) => mapEntries(step, revived) as Step) };
  } catch {
    return undefined;
  }
  if (typeof record.format !== 'number') return undefined;
  throw new GatefoldError(
    'IO',
    'The kept versions were written by a newer Gatefold. Ask the user to update this one.',
  );
}

/** Equal for two plans that find the same and leave the same. Parent folders may be made by another change. */
export function signatureOf(steps: Step[]): string {
  const essence = (entry: Entry): unknown => {
    if (entry.kind === 'file')
      return [entry.mode, entry.found && !entry.bytes ? stampOf(entry.found.stats) : entry.hash];
    if (entry.kind !== 'folder') return entry;
    return [...entry.children]
      .sort(([one], [other]) => (one < other ? -1 : 1))
      .map(([name, child]) => [name, essence(child)]);
  };
  const meant = steps.filter((step) => step.kind === 'move' || !step.implied);
  return hashOf(Buffer.from(JSON.stringify(meant.map((step) => mapEntries(step, essence)))));
}

export const putsIn = (steps: Step[]): Put[] => steps.filter((step) => step.kind === 'put');

export function bytesIn(entry: Entry | null): number {
  let bytes = 0;
  for (const [, file] of filesIn('', entry)) bytes += file.size;
  return bytes;
}

export function logEntryOf(record: ChangeRecord, outcome: 'applied' | 'rolled-back'): LogEntry {
  const { client, connection, tool, decision, id: changeId, undoes, steps } = record;
  const meant = steps.filter((step) => step.kind === 'move' || !step.implied);
  const hash = (entry: Entry | null) => (entry?.kind === 'file' ? (entry.hash ?? null) : null);
  const puts = outcome === 'applied' ? putsIn(meant) : [];
  return {
    client,
    connection,
    tool,
    effect: 'change',
    paths: [...new Set(meant.flatMap(pathsOf))],
    outcome,
    decision,
    changeId,
    undoes,
    bytes: puts.reduce((sum, { after }) => sum + bytesIn(after), 0),
    hashes: puts
      .map(({ path, before, after }) => ({ path, before: hash(before), after: hash(after) }))
      .filter(({ before, after }) => before ?? after),
  };
}
