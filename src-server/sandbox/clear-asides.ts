import { paths } from './path-rules.ts';
import { PathTree } from './path-tree.ts';
import type { Site } from './site.ts';
import type { Step } from './step.ts';

/** Removes what the steps set aside, wherever later steps have carried it. */
export async function clearAsides(site: Site, steps: Step[]): Promise<void> {
  const indexesByFolder = new PathTree<number[]>();
  for (const [index, step] of steps.entries()) {
    if (step.kind === 'put' && !step.before) continue;
    const left = step.kind === 'move' ? step.from : step.path;
    indexesByFolder.move(left, step.kind === 'move' ? step.path : undefined);
    const folder = paths.path.dirname(left);
    const indexes = indexesByFolder.get(folder) ?? [];
    indexesByFolder.set(folder, indexes);
    indexes.push(index);
  }
  for (const [folder, indexes] of indexesByFolder.entries()) {
    for (const index of indexes) {
      await site.asideIn(folder, index).remove(site.pace);
      await site.pause();
    }
  }
}
