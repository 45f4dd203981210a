// A step destroys nothing: what it replaces or removes is set aside until the whole change stands.
import { systemCode } from '../contract/errors.ts';
import { changedMeanwhile } from './entry.ts';
import { onlyRespells, type Site } from './site.ts';
import { stage, type Staging } from './stage.ts';
import type { Move, Put, Step } from './step.ts';

type KeptAt = Staging['keptAt'];

async function put(
  site: Site,
  index: number,
  { path, before, after, from }: Put,
  keptAt: KeptAt,
): Promise<void> {
  const { target, staged, aside } = site.spots(path, index);
  const created = before?.kind === 'file' ? before.found?.stats.birthtimeMs : undefined;
  if (after) await stage(staged.folder, staged.name, after, from, { pace: site.pace, keptAt, created });
  if (before) {
    // With a second name for the old file, the path never stands empty.
    const linked = before.kind === 'file' && after?.kind === 'file' && target.linkTo(aside);
    if (!linked) await target.renameTo(aside);
    // Checked once it is set aside, where no other program will look for it.
    const seen = aside.stat();
    const unchanged = seen && (await aside.holds(before, site.pace, seen));
    if (unchanged && linked && (await staged.renameOver(target, seen))) return;
    // The path holds what someone else has saved, so the second name has nothing to bring back.
    if (linked) await aside.unlink();
    if (linked || !unchanged) throw changedMeanwhile(path);
  }
  if (after?.kind === 'file' && staged.linkTo(target)) await staged.unlink();
  else if (after) await staged.renameTo(target);
}

async function move(site: Site, index: number, step: Move, keptAt: KeptAt): Promise<void> {
  const source = site.spots(step.from, index);
  const { target, staged } = site.spots(step.path, index);
  if (onlyRespells(step)) {
    await source.target.renameTo(staged);
    return staged.renameTo(target, true);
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
  if (!(await source.aside.holds(tree, site.pace))) throw changedMeanwhile(step.from);
  await staged.renameTo(target);
}

export function applyStep(site: Site, index: number, step: Step, keptAt: KeptAt): Promise<void> {
  return step.kind === 'put' ? put(site, index, step, keptAt) : move(site, index, step, keptAt);
}
