// Takes a step back from wherever it got to, by what is on disk. Safe to repeat after another crash.
import { type Entry, filesIn, hashed } from './entry.ts';
import { onlyRespells, type Site, type Spots } from './site.ts';
import { Spot } from './spot.ts';
import type { Move, Put, Step } from './step.ts';

/** Takes what a step placed off its path, unless someone has changed it. True if the path is then free. */
async function withdraw(
  site: Site,
  { target, staged }: Spots,
  placed: Entry | null | undefined,
): Promise<boolean> {
  if (!target.stat()) return true;
  if (staged.isSameFileAs(target)) await staged.unlink();
  if (!placed || staged.stat() || !(await target.holds(placed, site.pace))) return false;
  await target.renameTo(staged);
  return true;
}

/** If someone else's file holds the path, the old one gets a name beside it that the user will see. */
async function putBack(aside: Spot, target: Spot): Promise<boolean> {
  const [, stem = '', ending = ''] = /^(.*?)((?<=.)\.[^.]{1,10})?$/s.exec(target.name) ?? [];
  let spot = target;
  for (let count = 1; spot.stat(); count++) {
    spot = new Spot(
      target.folder,
      `${stem.slice(0, 60).toWellFormed()} (recovered${count > 1 ? ` ${count}` : ''})${ending}`,
    );
  }
  await aside.renameTo(spot);
  return spot === target;
}

async function revertPut(site: Site, index: number, { path, before, after }: Put): Promise<boolean> {
  const spots = site.spots(path, index);
  const { target, staged, aside } = spots;
  let clean = true;
  if (aside.isSameFileAs(target)) {
    await aside.unlink();
  } else if (aside.stat()) {
    await withdraw(site, spots, after);
    clean = await putBack(aside, target);
  } else if (!before) {
    clean = (await withdraw(site, spots, after)) || staged.stat() !== undefined;
  }
  await staged.remove(site.pace);
  return clean;
}

async function revertMove(site: Site, index: number, step: Move): Promise<boolean> {
  const source = site.spots(step.from, index);
  const destination = site.spots(step.path, index);
  const { target, staged } = destination;
  let clean = true;
  if (onlyRespells(step)) {
    const names = target.folder.list().map(({ name }) => name);
    if (names.includes(target.name) && !names.includes(source.target.name)) await target.renameTo(staged);
    if (staged.stat()) clean = await putBack(staged, source.target);
  } else if (source.aside.stat()) {
    const original = await source.aside.tree(site.pace);
    if (target.stat()) for (const [, file] of filesIn('', original)) await hashed(file, site.pace);
    clean = await withdraw(site, destination, original);
    clean = (await putBack(source.aside, source.target)) && clean;
  } else if (target.stat()) {
    if (source.target.stat()) clean = false;
    else await target.renameTo(source.target);
  }
  await staged.remove(site.pace);
  return clean;
}

/** False if something that matches neither side of the step was left alone. */
export function revertStep(site: Site, index: number, step: Step): Promise<boolean> {
  return step.kind === 'put' ? revertPut(site, index, step) : revertMove(site, index, step);
}
