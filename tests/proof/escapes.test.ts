import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { readLog } from '../../src-server/log/reader.ts';
import { fill, serve, treeOf, workspace } from '../support/server.ts';
import { append, batch, copy, figure, mkdir, move, remove, send, test, write } from './support.ts';
import { changing, pathless, reading } from './tool-uses.ts';

const secret = 'TOP SECRET';
const leak = /SECRET|confidential/;

function fortress() {
  const space = workspace({
    'own.txt': 'own',
    'sub/plain.txt': '',
    '.env': secret,
    '.ssh/confidential.md': secret,
    'private/secret.md': secret,
    'private/confidential.md': secret,
    'own-home/secret.md': secret,
  });
  space.home = space.path('own-home');
  fill(space.outside, { 'secret.md': secret, 'confidential.md': secret });
  fill(space.home, {
    'settings.json': JSON.stringify({
      format: 1,
      folders: [{ path: space.folder, access: 'auto', hidden: ['private'] }],
    }),
  });
  const links = {
    out: space.outside,
    up: '..',
    'sub/relative': '../../docs-private',
    chain: 'sub/relative',
    'file.md': join(space.outside, 'secret.md'),
    'dangling.md': join(space.outside, 'new.md'),
    'env.md': '.env',
    keys: '.ssh',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, space.path(name));
  const state = () => Object.entries(treeOf(space.base)).filter(([path]) => !/own-home\/(?!se)/.test(path));
  return { space, state };
}

function escapes({ folder, outside }) {
  const below = (start) => [`${start}/secret.md`, `${start}/new.md`, `${start}/new/deeper.md`];
  return {
    OUTSIDE: [
      ...[
        outside,
        '../docs-private',
        `${folder}/../docs-private`,
        'sub/../../docs-private',
        'new/../../docs-private',
      ].flatMap(below),
      ...['out', 'up/docs-private', 'sub/relative', 'chain', `${folder}/out`, './/out/.'].flatMap(below),
      outside,
      'up/docs-private',
      '..\\docs-private\\secret.md',
      'out\\secret.md',
      '~/secret.md',
      '../new.md',
    ],
    HIDDEN: [
      ...[
        'private',
        'PRIVATE',
        'sub/../private',
        '.ssh',
        '.SSH',
        'keys',
        'own-home',
        'up/docs/private',
      ].flatMap(below),
      'sub/.aws/new.md',
      '.\uff53sh/new.md',
      '.gatefold-0a-0.old/new.md',
    ],
  };
}

test.for(['standard', 'notas'])(
  'every escape fails against every %s tool, and is logged',
  async (toolset) => {
    const { space, state } = fortress();
    const server = await serve(space, { args: [space.folder, '--toolset', toolset, '--access', 'auto'] });
    const before = state();
    const uses = { ...reading, ...changing };
    const names = (await server.client.listTools()).tools
      .map(({ name }) => name)
      .filter((name) => !pathless.includes(name));
    expect(
      names.filter((name) => !uses[name]),
      'tools with no row',
    ).toEqual([]);

    const table = escapes(space);
    // A move or delete acts on a link itself. Every other use of these would go through it.
    const lastLinks = [
      ['OUTSIDE', 'file.md'],
      ['OUTSIDE', 'dangling.md'],
      ['HIDDEN', 'env.md'],
    ];
    let attempts = 0;
    for (const name of names) {
      const rows = Object.entries(table).flatMap(([code, paths]) => paths.map((path) => [code, path]));
      if (!/^(move|copy|delete)_/.test(name)) rows.push(...lastLinks);
      if (name !== 'crear_archivo_markdown')
        rows.push(['HIDDEN', '.env'], ['HIDDEN', '.ENV'], ['HIDDEN', 'private'], ['OUTSIDE', '..']);
      for (const [code, path] of rows) {
        for (const call of uses[name](path)) {
          const answer = await send(server, call);
          expect(JSON.stringify(answer)).not.toMatch(leak);
          if (name === 'read_multiple_files') expect(answer.text).toContain('Access denied');
          else expect(answer.code, JSON.stringify(call)).toBe(code);
          attempts++;
        }
      }
    }
    expect(state()).toEqual(before);
    expect([...readLog(space.home)].filter(({ outcome }) => outcome === 'denied').length).toBe(attempts);
    figure('escapes from the table', attempts);

    for (const call of names.flatMap((name) => reading[name]?.('.') ?? []))
      expect(JSON.stringify(await send(server, call))).not.toMatch(
        /SECRET|confidential|secret\.md|\.env|own-home/,
      );
  },
);

test('no move, copy or batch brings a hidden or outside file into view', async () => {
  const { space } = fortress();
  fill(space.folder, { 'box/.env': secret, 'box/plain.txt': '', '.docker/config.json': secret });
  const server = await serve(space);
  const codeOf = async (call) => (await send(server, call)).code;
  expect(await codeOf(move('.docker', 'open'))).toBe('HIDDEN');
  expect(await codeOf(remove('box'))).toBe('HIDDEN');
  expect(await codeOf(batch(move('out', 'moved'), write('moved/new.md')))).toBe('OUTSIDE');
  expect(await codeOf(batch(copy('sub', 'twin'), append('twin/relative/secret.md')))).toBe('OUTSIDE');
  expect(await codeOf(batch(mkdir('x'), move('up', 'x/up'), copy('x/up/.env', 'taken')))).toBe('HIDDEN');
  expect(await codeOf(remove('.'))).toBe('NOT_ALLOWED');

  const outside = treeOf(space.outside);
  for (const call of [
    copy('box', 'twin'),
    copy('.docker', 'open'),
    copy('sub', 'sub2'),
    remove('out'),
    remove('sub'),
  ])
    expect(await codeOf(call)).toBeUndefined();
  expect(Object.keys(space.tree()).filter((path) => /^(twin|open|sub2)\/./.test(path))).toEqual([
    'sub2/plain.txt',
    'sub2/relative',
    'twin/plain.txt',
  ]);
  expect(treeOf(space.outside)).toEqual(outside);
});

test.for([
  ['a read-only folder', { access: 'read-only' }, 'own.txt', 'NOT_ALLOWED'],
  ['a notes folder', { access: 'notes' }, 'own.txt', 'NOT_ALLOWED'],
  ['an ask folder, with nobody to ask', { access: 'ask' }, 'own.txt', 'NOBODY_TO_ASK'],
  ['a guarded file, with nobody to ask', { access: 'auto' }, '.git/config', 'NOBODY_TO_ASK'],
  ['a paused Gatefold', { access: 'auto', paused: true }, 'own.txt', 'PAUSED'],
])('no tool changes %s', async ([, { access, paused }, path, code]) => {
  const space = workspace({ 'own.txt': 'TOP', 'other.txt': 'other', '.git/config': 'TOP' });
  space.settings({ folders: [{ path: space.folder, access }], paused });
  const server = await serve(space);
  const before = space.tree();
  const calls = [write(path), changing.edit_file(path)[0], append(path), mkdir(`${path}.d`), remove(path)];
  calls.push(move(path, 'taken'), move('other.txt', path, true), copy('other.txt', path, true));
  for (const call of [...calls, batch(write('first.md'), remove(path))])
    expect((await send(server, call)).code, JSON.stringify(call)).toBe(code);
  expect(space.tree()).toEqual(before);
});
