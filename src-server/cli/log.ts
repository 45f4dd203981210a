import { pipeline } from 'node:stream/promises';
import { parseArgs } from 'node:util';
import { systemCode } from '../contract/errors.ts';
import type { LogCheck, LogRecord } from '../contract/log.ts';
import { findHome } from '../home/home.ts';
import { readLog } from '../log/reader.ts';
import { verifyLog } from '../log/verify.ts';

const problemWords: Record<LogCheck['problems'][number]['kind'], string> = {
  unreadable: 'this line is not a log record',
  'chain-broken': 'this record was changed, or one before it was removed',
  'torn-last-line': 'the last line is unfinished, as after a crash; the records before it are whole',
};

export async function run(args: string[]): Promise<number> {
  const { values } = parseArgs({
    args,
    options: { json: { type: 'boolean' }, verify: { type: 'boolean' }, home: { type: 'string' } },
  });
  const home = findHome(values.home);

  if (values.verify) {
    const check = await verifyLog(home);
    await print(values.json ? [JSON.stringify(check)] : describeCheck(check));
    return check.problems.length > 0 ? 1 : 0;
  }

  let skipped = 0;
  function* lines() {
    for (const record of readLog(home, () => (skipped += 1))) {
      yield values.json ? JSON.stringify(record) : describeRecord(record);
    }
  }
  if ((await print(lines())) === 0 && !values.json) console.error(`The log in ${home} has no records.`);
  if (skipped > 0) {
    console.error(`Skipped ${counted(skipped, 'damaged line')}. Run "gatefold log --verify" to see where.`);
  }
  return 0;
}

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

function describeRecord({ time, outcome, client, tool, paths, changeId, decision, code }: LogRecord): string {
  const shown = paths.slice(0, 2).join(', ') + (paths.length > 2 ? ` and ${paths.length - 2} more` : '');
  const notes = [code, decision, changeId && `change ${changeId}`].filter(Boolean).join(', ');
  return [time, outcome.padEnd(11), client, tool, shown, notes && `(${notes})`].filter(Boolean).join('  ');
}

function describeCheck({ files, records, problems }: LogCheck): string[] {
  const verdict = problems.length > 0 ? `${counted(problems.length, 'file')} damaged` : 'the log is intact';
  return [
    ...problems.map(({ file, line, kind }) => `${file}, line ${line}: ${problemWords[kind]}.`),
    `Checked ${counted(records, 'record')} in ${counted(files, 'file')}: ${verdict}.`,
  ];
}

/** Names come from clients, and must not move the cursor, fake a line or reverse one. JSON stays valid. */
const printable = (line: string) =>
  line.replace(
    /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** Returns how many lines there were. */
async function print(lines: Iterable<string>): Promise<number> {
  let count = 0;
  function* chunks() {
    let chunk = '';
    for (const line of lines) {
      count += 1;
      chunk += `${printable(line)}\n`;
      if (chunk.length < 65_536) continue;
      yield chunk;
      chunk = '';
    }
    yield chunk;
  }
  try {
    await pipeline(chunks, process.stdout);
  } catch (error) {
    // `gatefold log | head` has what it wanted.
    if (systemCode(error) !== 'EPIPE') throw error;
  }
  return count;
}
