// A step destroys nothing: what it replaces or removes is set aside until the whole change stands.
import { systemCode } from '../contract/errors.ts';
import { changedMeanwhile, type Entry, filesIn, sameShape } from './entry.ts';
import { paths } from './path-rules.ts';
import { onlyRespells, type Site, type Spots } from './site.ts';
import { stage, type Staging } from './stage.ts';
import type { Move, Put, Step } from './step.ts';

type KeptAt = Staging['keptAt'];

/** Checked once it is set aside, where no other program will look for it. */
async function assertUnchanged(site: Site, path: string, expected: Entry, { aside }: Spots): Promise<void> {
  // A file that an earlier step made or carried here has a time of that step's making.
  const original = new Set(
    [...filesIn(path, expected)].flatMap(([at, file]) => (file.found?.path === at ? [file] : [])),
  );
  const actual = await aside.tree(site.pace);
  const same = await sameShape(
    expected,
    actual,
    (file, now) => !original.has(file) || file.found?.stats.mtimeMs === now.modified,
  );
  if (!same) throw changedMeanwhile(path);
}

async function put(
  site: Site,
  index: number,
  { path, before, after, from }: Put,
  keptAt: KeptAt,
): Promise<void> {
  const spots = site.spots(path, index);
  const { target, staged, aside } = spots;
  const created = before?.kind === 'file' ? before.found?.stats.birthtimeMs : undefined;
  if (after) await stage(staged.folder, staged.name, after, from, { pace: site.pace, keptAt, created });
  if (before) {
    // With a second name for the old file, the path never stands empty.
    const linked = before.kind === 'file' && after?.kind === 'file' && target.linkTo(aside);
    if (!linked) await target.renameTo(aside);
    await assertUnchanged(site, path, before, spots);
    if (linked) return staged.renameOver(target);
  }
  if (after?.kind === 'file' && staged.linkTo(target)) await staged.unlink();
  else if (after) await staged.renameTo(target);
}

async function move(site: Site, index: number, step: Move, keptAt: KeptAt): Promise<void> {
  const source = site.spots(step.from, index);
  const { target, staged } = site.spots(step.path, index);
  if (onlyRespells(step)) {
    await source.target.renameTo(staged);
    return staged.renameTo(target);
  }
  try {
    return await source.target.renameTo(target);
  } catch (error) {
    if (systemCode(error) !== 'EXDEV') throw error;
  }
  const tree = await source.target.tree(site.pace);
  if (!tree) throw changedMeanwhile(step.from);
  await stage(staged.folder, staged.name, tree, step.from, { pace: site.pace, keptAt });
  // Two drives keep no common order, and recovery reads the state of both.
  staged.folder.flush();
  await source.target.renameTo(source.aside);
  source.aside.folder.flush();
  await assertUnchanged(site, step.from, tree, source);
  await staged.renameTo(target);
}

export function applyStep(site: Site, index: number, step: Step, keptAt: KeptAt): Promise<void> {
  return step.kind === 'put' ? put(site, index, step, keptAt) : move(site, index, step, keptAt);
}

/** Removes what the steps set aside, wherever later steps have carried it. */
export async function clearAsides(site: Site, steps: Step[]): Promise<void> {
  let asides: { path: string; index: number }[] = [];
  for (const [index, step] of steps.entries()) {
    const left = step.kind === 'move' ? step.from : step.path;
    if (step.kind === 'move' && step.entry === 'folder') {
      for (const aside of asides) {
        if (aside.path !== left && paths.contains(left, aside.path))
          aside.path = step.path + aside.path.slice(left.length);
      }
    } else if (step.kind === 'put' && step.before?.kind === 'folder') {
      asides = asides.filter(({ path }) => path === left || !paths.contains(left, path));
    }
    if (step.kind === 'move' || step.before) asides.push({ path: left, index });
  }
  for (const { path, index } of asides) {
    await site.spots(path, index).aside.remove(site.pace);
    await site.pause();
  }
}
