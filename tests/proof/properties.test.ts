import { existsSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, vi } from 'vitest';
import { History } from '../../src-server/changes/history.ts';
import { GatefoldError } from '../../src-server/contract/errors.ts';
import { resolvePath } from '../../src-server/sandbox/resolve.ts';
import { Sandbox } from '../../src-server/sandbox/sandbox.ts';
import { fill, startServer, treeOf, workspace } from '../support/server.ts';
import { anyChanges, below } from './arbitrary-changes.ts';
import { batch, edit, empty, figure, long, noBrake, plant, seed, send, test, undo } from './support.ts';

async function check(name, [quick, soak], property) {
  const numRuns = long ? soak : quick;
  await fc.assert(property, { seed, numRuns });
  figure(name, numRuns);
}

test('no path string resolves outside, or to a hidden file', async () => {
  // So deep that no run of `..` leaves the scratch folder.
  const { base, home } = workspace();
  const parent = join(base, 'deep/'.repeat(20));
  fill(parent, { 'docs/d/a.txt': '', 'docs/.env': '', 'docs-private/secret.txt': '', 'user/': '' });
  const [folder, outside] = [join(parent, 'docs'), join(parent, 'docs-private')];
  vi.stubEnv('HOME', join(parent, 'user'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const links = {
    out: outside,
    up: '..',
    'd/back': '../../docs/d',
    gone: '../new',
    env: '.env',
    loop: 'loop',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, name));
  const policy = new Sandbox({ home, folders: [folder] }).current();
  const piece = fc.oneof(
    {
      weight: 12,
      arbitrary: fc.constantFrom(
        ...'.. .. . d d back out up gone env loop new a.txt docs docs-private secret.txt .env ~ C: %2e%2e \uff0e\uff0e'.split(
          ' ',
        ),
        '',
      ),
    },
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  const start = fc.constantFrom('', '', './', `${folder}/`, folder, parent);
  const pieces = fc.array(fc.tuple(piece, fc.constantFrom('/', '/', '\\', '//')), { maxLength: 6 });
  let resolved = 0;
  await check(
    'random paths',
    [5000, 200_000],
    fc.property(start, pieces, piece, (first, middle, last) => {
      let real;
      try {
        ({ real } = resolvePath(
          policy,
          first + (middle.flat().join('') + last).replace(/^[\\/]+/, first ? '$&' : ''),
        ));
      } catch (error) {
        if (error instanceof GatefoldError) return;
        throw error;
      }
      resolved++;
      let existing = real;
      while (!existsSync(existing)) existing = dirname(existing);
      // The system's own answer: no link is left in it.
      expect(realpathSync(existing)).toBe(existing);
      expect(`${real}/`.startsWith(`${folder}/`)).toBe(true);
      expect(real).not.toMatch(/\/(\.\.|\.env)(\/|$)/);
    }),
  );
  expect(resolved).toBeGreaterThan(500);
});

/** Each run has folders of new names, so that it owes nothing to what the server saw in the last. */
async function plantings() {
  const server = await startServer({}, { flags: noBrake });
  let count = 0;
  const fresh = () => {
    const name = `run-${count++}`;
    // One level down, since a link that is moved up points at the folder above.
    plant(server.path(`${name}/in`));
    return {
      send: (change) => send(server, below(`${name}/in`, change)),
      tree: () => treeOf(server.path(name)),
    };
  };
  return { server, fresh };
}

test('changes undone in reverse restore each earlier tree, and so do their redos and a roll back', async () => {
  const { server, fresh } = await plantings();
  const history = new History(server.home);
  let applied = 0;
  await check(
    'random sequences undone, redone and rolled back',
    [25, 600],
    fc.asyncProperty(fc.array(anyChanges(2), { minLength: 8, maxLength: 24 }), async (groups) => {
      await history.purge();
      empty(`${server.home}/log`);
      const folder = fresh();
      const trees = [folder.tree()];
      const ids = [];
      for (const group of groups) {
        await folder.send(group.length > 1 ? batch(...group) : group[0]);
        const { outcome, changeId } = server.log().at(-1);
        if (outcome !== 'applied') expect(folder.tree()).toEqual(trees.at(-1));
        else trees[ids.push(changeId)] = folder.tree();
      }
      applied += ids.length;
      const undos = [];
      for (const [index, id] of [...ids.entries()].reverse()) {
        undos[index] = await undo(server, id);
        expect(folder.tree()).toEqual(trees[index]);
      }
      for (const [index, id] of undos.entries()) {
        if (id) await undo(server, id);
        expect(folder.tree()).toEqual(trees[index + 1]);
      }
      const rollBack = await history.undo(
        { kind: 'rollback', client: 'test', since: '2000-01-01T00:00:00Z' },
        'refuse',
      );
      expect(folder.tree()).toEqual(trees[0]);
      if (rollBack) await undo(server, rollBack);
      expect(folder.tree()).toEqual(trees.at(-1));
    }),
  );
  expect(applied).toBeGreaterThan(50);
});

test('a batch leaves what its operations leave one by one, or nothing if one is refused', async () => {
  const { fresh } = await plantings();
  await check(
    'random batches against their operations one by one',
    [40, 1000],
    fc.asyncProperty(anyChanges(30), async (changes) => {
      const [single, whole] = [fresh(), fresh()];
      const before = whole.tree();
      const accepted = [];
      for (const change of changes) {
        const { code } = await single.send(change);
        if (!code) accepted.push(change);
        else expect((await whole.send(batch(...accepted, change))).code).toBe(code);
      }
      expect(whole.tree()).toEqual(before);
      if (accepted.length > 0) expect((await whole.send(batch(...accepted))).text).toMatch(/^Success/);
      expect(whole.tree()).toEqual(single.tree());
    }),
  );
});

test('an edit changes no byte outside its range', async () => {
  const server = await startServer({}, { flags: noBrake });
  const forms = {
    plain: (text) => Buffer.from(text),
    marked: (text, start) => Buffer.from(start + text),
    littleEndian: (text, start) => Buffer.from(start + text, 'utf16le'),
    bigEndian: (text, start) => Buffer.from(start + text, 'utf16le').swap16(),
  };
  const text = fc.string({
    unit: fc.constantFrom(
      'a',
      ' ',
      '\t',
      '\n',
      '\r\n',
      '\r',
      'é',
      'e\u0301',
      '語',
      '😀',
      '$&',
      '\u00a0',
      '\u2028',
    ),
    maxLength: 30,
  });
  const line = fc.string({ unit: fc.constantFrom('b', ' ', '$$', '$1', '😀') });
  await check(
    'random edits',
    [150, 5000],
    fc.asyncProperty(
      fc.constantFrom(...Object.values(forms)),
      text,
      text,
      text,
      line,
      async (form, head, old, tail, fresh) => {
        writeFileSync(server.path('a.txt'), form(`${head}<${old}>${tail}`, '\ufeff'));
        const { text: answer, isError } = await send(server, edit('a.txt', `<${old}>`, `[${fresh}]`));
        expect(isError, answer).toBeFalsy();
        expect(readFileSync(server.path('a.txt'))).toEqual(form(`${head}[${fresh}]${tail}`, '\ufeff'));
      },
    ),
  );
});
