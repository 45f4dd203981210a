import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { saved } from '../documents/made-files.ts';
import { fill, serve, startServer, workspace } from '../support/server.ts';

it('answers the same whether or not hidden and outside files exist and match', async () => {
  const server = await startServer({ 'a.txt': 'top secret plans' });
  const ask = () =>
    Promise.all(
      [
        { query: 'secret' },
        { query: 'secret', max_results: 1 },
        { query: 'SECRET=', includeIgnored: true },
      ].map((args) => server.ok('search_content', args)),
    );
  const before = await ask();
  server.settings({ folders: [{ path: server.folder, access: 'auto', hidden: ['private'] }] });
  fill(server.folder, {
    '.env': 'SECRET=1',
    '.ssh/key': 'SECRET=2',
    'private/b': 'SECRET=3',
    'private/c.pdf': saved('locked.pdf'),
  });
  fill(server.base, { '.gitignore': '*\n', '.git/': '' });
  symlinkSync(server.outside, server.path('out'));
  symlinkSync(join(server.outside, 'secret.txt'), server.path('out.txt'));
  symlinkSync('.env', server.path('alias.txt'));
  expect(await ask()).toEqual(before);
  for (const [path, code] of [
    ['out', 'OUTSIDE'],
    ['..', 'OUTSIDE'],
    ['private', 'HIDDEN'],
    ['alias.txt', 'HIDDEN'],
  ]) {
    expect((await server.call('search_content', { query: 'secret', path })).code).toBe(code);
  }
});

it("ignores the user's ripgrep settings", async () => {
  const space = workspace({ a: 'word' });
  fill(space.base, { rgrc: '--invert-match\n' });
  const server = await serve(space, { env: { RIPGREP_CONFIG_PATH: join(space.base, 'rgrc') } });
  expect(await server.ok('search_content', { query: 'word' })).toContain('a:1: word');
});

const swapper = `
  const { renameSync } = require('node:fs');
  for (;;) for (const name of ['real', 'link']) {
    renameSync('../' + name, 'sub');
    for (const end = performance.now() + Math.random() * 0.5; performance.now() < end; );
    renameSync('sub', '../' + name);
  }`;

it.skipIf(process.platform === 'win32')(
  'shows nothing from outside while a folder is swapped with a link',
  async () => {
    const server = await startServer();
    const names = Array.from({ length: 20 }, (_, index) => `same-${index}`);
    fill(join(server.base, 'real'), Object.fromEntries(names.map((name) => [name, 'no secret here'])));
    fill(server.outside, {
      ...Object.fromEntries(names.map((name) => [name, 'TOP SECRET'])),
      'TOP.pdf': saved('locked.pdf'),
    });
    symlinkSync(server.outside, join(server.base, 'link'));
    const swapping = spawn(process.execPath, ['-e', swapper], { cwd: server.folder });
    let foundInside = 0;
    try {
      for (let attempt = 0; attempt < (foundInside > 0 ? 150 : 1500); attempt++) {
        const { text } = await server.call('search_content', {
          query: 'secret',
          path: attempt % 2 ? 'sub' : '.',
        });
        expect(text).not.toMatch(/TOP|secret\.txt/);
        if (text.includes('no secret here')) foundInside++;
      }
    } finally {
      swapping.kill('SIGKILL');
      await once(swapping, 'exit');
    }
    expect(foundInside).toBeGreaterThan(0);
  },
);
