// Takes a step back from wherever it got to, by what is on disk. Safe to repeat after another crash.
import { systemCode } from '../contract/errors.ts';
import { type Entry, sameContent } from './entry.ts';
import { onlyRespells, type Site, type Spots } from './site.ts';
import { Spot } from './spot.ts';
import type { Move, Put, Step } from './step.ts';

/** Undefined if the folder is not there, as before the step that makes it. */
function spotsIfAny(site: Site, path: string, index: number): Spots | undefined {
  try {
    return site.spots(path, index);
  } catch (error) {
    if (systemCode(error) === 'ENOENT' || systemCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** Takes what a step placed off its path, unless someone has changed it. True if the path is then free. */
async function withdraw(
  site: Site,
  { target, staged }: Spots,
  placed: Entry | null | undefined,
): Promise<boolean> {
  if (!target.stat()) return true;
  if (staged.isSameFileAs(target)) await target.unlink();
  else if (!staged.stat() && (await sameContent(placed, await target.tree(site.pace), site.pace)))
    await target.renameTo(staged);
  else return false;
  return true;
}

/** Someone else's file holds the path, so the old one gets a name beside it that the user will see. */
async function putBack({ target, aside }: Spots): Promise<void> {
  const [, stem = '', ending = ''] = /^(.*?)((?<=.)\.[^.]{1,10})?$/s.exec(target.name) ?? [];
  let spot = target;
  for (let count = 1; spot.stat(); count++) {
    spot = new Spot(
      target.folder,
      `${stem.slice(0, 60).toWellFormed()} (recovered${count > 1 ? ` ${count}` : ''})${ending}`,
    );
  }
  await aside.renameTo(spot);
}

async function revertPut(site: Site, index: number, { path, before, after }: Put): Promise<boolean> {
  const spots = spotsIfAny(site, path, index);
  if (!spots) return true;
  const { target, staged, aside } = spots;
  let clean = true;
  if (aside.isSameFileAs(target)) {
    await aside.unlink();
  } else if (aside.stat()) {
    clean = await withdraw(site, spots, after);
    await putBack(spots);
  } else if (!before) {
    clean = (await withdraw(site, spots, after)) || staged.stat() !== undefined;
  }
  await staged.remove(site.pace);
  return clean;
}

async function revertMove(site: Site, index: number, step: Move): Promise<boolean> {
  const source = spotsIfAny(site, step.from, index);
  const destination = spotsIfAny(site, step.path, index);
  if (!source || !destination) return !destination?.target.stat();
  const { target, staged } = destination;
  if (onlyRespells(step)) {
    const names = target.folder.list().map(({ name }) => name);
    if (names.includes(target.name) && !names.includes(source.target.name)) await target.renameTo(staged);
    if (staged.stat()) await staged.renameTo(source.target);
    return true;
  }
  let clean = true;
  if (source.aside.stat()) {
    clean = await withdraw(site, destination, await source.aside.tree(site.pace));
    await putBack(source);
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
