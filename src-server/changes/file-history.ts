import type { Entry, FileEntry } from '../sandbox/entry.ts';
import { paths } from '../sandbox/path-rules.ts';
import type { Journal } from './journal.ts';
import type { ChangeRecord } from './record.ts';

export interface PastVersion {
  file: FileEntry;
  record: ChangeRecord;
  side: 'before' | 'after';
}

function below(entry: Entry | null | undefined, names: string[]): Entry | null | undefined {
  return names.reduce(
    (parent, name) => (parent?.kind === 'folder' ? parent.children.get(name) : undefined),
    entry,
  );
}

/** Each content that changes found or left at a path, newest first, followed back through moves. */
export async function* pastVersions(journal: Journal, path: string): AsyncGenerator<PastVersion> {
  let followed = path;
  const mayMatter = (line: string) =>
    [path, followed].some((each) => line.includes(JSON.stringify(paths.path.basename(each)).slice(1))) ||
    line.includes('"entry":"folder"');
  for await (const record of journal.newestFirst(mayMatter)) {
    for (const step of record.steps.toReversed()) {
      if (step.kind === 'move') {
        if (paths.contains(step.path, followed)) followed = step.from + followed.slice(step.path.length);
        continue;
      }
      // Also at the path itself, where a move may have replaced an earlier file.
      for (const name of new Set([followed, path])) {
        if (!paths.contains(step.path, name)) continue;
        for (const side of ['after', 'before'] as const) {
          const file = below(step[side], paths.names(name.slice(step.path.length)));
          if (file?.kind === 'file') yield { file, record, side };
        }
      }
    }
  }
}
