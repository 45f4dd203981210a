import { expect } from 'vitest';
import { verifyLog } from '../../src-server/log/verify.ts';
import { serve, workspace } from '../support/server.ts';
import { append, edit, fates, figure, long, noBrake, send, test } from './support.ts';

test('eight servers edit shared files, and every acknowledged edit is there once', async () => {
  const files = ['a.txt', 'b.txt', 'c.txt'];
  const space = workspace(Object.fromEntries(files.map((name) => [name, 'END\n'])));
  const each = long ? 1250 : 50;
  const servers = await Promise.all(
    Array.from({ length: 8 }, () => serve(space, { args: [space.folder, ...noBrake] })),
  );
  const sent = [];
  await Promise.all(
    servers.map(async (server, number) => {
      for (let count = 0; count < each; count += 2) {
        const file = files[count % files.length];
        const [one, other] = [`${number}.${count}`, `${number}.${count + 1}`];
        const calls = [edit(file, 'END', `${one}\nEND`), append(file, `${other}\n`)];
        for (const { isError, text } of await Promise.all(calls.map((call) => send(server, call))))
          expect(isError, text).toBeFalsy();
        sent.push(one, other);
      }
    }),
  );
  const lines = files.flatMap((name) => space.read(name).split('\n')).filter((line) => line.includes('.'));
  expect(lines.sort()).toEqual(sent.sort());
  expect(Object.keys(space.tree())).toEqual(files);
  expect(fates(space)).toEqual(Array(8 * each).fill('applied'));
  expect((await verifyLog(space.home)).problems).toEqual([]);
  figure('edits by eight servers', sent.length);
});
