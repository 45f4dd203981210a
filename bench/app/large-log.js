// Writes a log in the servers' own format. Nearly every record names another file, which is the index's worst case.
import { randomUUID } from 'node:crypto';
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const clients = ['Claude Desktop', 'Cursor', 'Claude Code', 'Zed'];
const readingTools = ['read_text_file', 'list_directory', 'search_content', 'get_file_info'];
const topics = ['invoices', 'contracts', 'notes', 'drafts', 'research', 'отчёты', '项目', 'photos', 'travel'];
const recordsInFile = 25_000;

export function writeLargeLog(home, folder, total, days) {
  let seed = 1;
  const random = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;
  const pick = (list) => list[random(list.length)];
  const stepMs = (days * 86_400_000) / total;
  const startMs = Date.now() - days * 86_400_000;
  const timeOf = (place) => new Date(startMs + place * stepMs).toISOString();

  function recordAt(place) {
    const client = pick(clients);
    // Cursor works in one folder, and nobody else does: two common filters that never meet.
    const top = client === 'Cursor' ? 'code' : pick(topics);
    const name = place === 10 ? '合同 needle.md' : `${pick(topics)}-${place}.md`;
    const roll = random(100);
    const ending =
      roll < 10
        ? { tool: 'edit_file', effect: 'change', outcome: 'applied', changeId: randomUUID() }
        : { tool: pick(readingTools), effect: 'read', outcome: roll < 12 ? 'denied' : 'ok' };
    const paths = [join(folder, top, String(2000 + random(27)), name)];
    return {
      format: 1,
      time: timeOf(place),
      client,
      connection: 'bench',
      paths,
      ...ending,
      hash: '0'.repeat(64),
    };
  }

  mkdirSync(join(home, 'log'), { recursive: true });
  for (let first = 0; first < total; first += recordsInFile) {
    const length = Math.min(recordsInFile, total - first);
    const lines = Array.from({ length }, (_, place) => `${JSON.stringify(recordAt(first + place))}\n`);
    const file = join(home, 'log', `${timeOf(first).replaceAll(':', '-')}_00000000.jsonl`);
    writeFileSync(file, lines.join(''));
    utimesSync(file, new Date(), new Date(timeOf(first + length - 1)));
  }
}
