import fc from 'fast-check';
import { append, copy, edit, mkdir, move, remove, write } from './support.ts';

/** Few paths, most of them in a planted folder, so that changes often build on each other. */
const path = fc.constantFrom(
  ...'a.txt b.txt A.txt d d/run.sh d/link d/e d/e/f.txt g g/d g/d/run.sh g/a.txt g/e g/e/f.txt n n/e n/run.sh'.split(
    ' ',
  ),
  'caf\u00e9 1.md',
  'cafe\u0301 1.md',
  'g/caf\u00e9 1.md',
);
const content = fc.constantFrom('', 'one\n', 'x', 'e\r\ne\r\n', '\ufeffe');

export const anyChange = fc.oneof(
  fc.tuple(path, content).map((args) => write(...args)),
  fc.tuple(path, content).map((args) => append(...args)),
  path.map((each) => edit(each, 'e', 'ee!')),
  path.map(mkdir),
  path.map(remove),
  { weight: 3, arbitrary: fc.tuple(path, path, fc.boolean()).map((args) => move(...args)) },
  { weight: 2, arbitrary: fc.tuple(path, path, fc.boolean()).map((args) => copy(...args)) },
);

export const anyChanges = (most) => fc.array(anyChange, { minLength: 1, maxLength: most, size: 'max' });

/** The same change, in a subfolder. */
export function below(folder, change) {
  if (change.changes) return { ...change, changes: change.changes.map((each) => below(folder, each)) };
  const named = ['path', 'source', 'destination'].filter((name) => name in change);
  return { ...change, ...Object.fromEntries(named.map((name) => [name, `${folder}/${change[name]}`])) };
}
