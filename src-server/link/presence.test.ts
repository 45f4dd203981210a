import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ownMark } from '../home/process-mark.ts';
import { announce, liveConnections, presenceFolder } from './presence.ts';

const info = { id: 'c1', client: 'Claude', registeredAs: 'claude-desktop', transport: 'stdio' };

function newHome() {
  const home = mkdtempSync(join(tmpdir(), 'presence-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  return home;
}

test('a connection is listed until it is taken back', () => {
  const home = newHome();
  const leave = announce(home, info);
  expect(liveConnections(home)).toEqual([{ ...info, since: expect.any(String) }]);
  leave();
  expect(liveConnections(home)).toEqual([]);
});

test('what a dead server left is dropped', () => {
  const home = newHome();
  announce(home, info)();
  const mark = ownMark()
    .split('_')
    .with(3, String(spawnSync(process.execPath, ['-v']).pid));
  writeFileSync(
    join(presenceFolder(home), `${mark.join('_')}.x.json`),
    JSON.stringify({ ...info, since: '' }),
  );
  expect(liveConnections(home)).toEqual([]);
  expect(readdirSync(presenceFolder(home))).toEqual([]);
});

test('a home that cannot be written fails nothing', () => {
  const home = join(newHome(), 'file');
  writeFileSync(home, '');
  announce(home, info)();
  expect(liveConnections(home)).toEqual([]);
});
