// What users have stored must open in every later release, so these samples are never edited.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { History } from '../../src-server/changes/history.ts';
import { SettingsFile } from '../../src-server/home/settings-file.ts';
import { serve, workspace } from '../support/server.ts';
import { change, fates, recover, send, test, undo, write } from './support.ts';

const sample = join(import.meta.dirname, 'samples/format-1');

test('settings of format 1 open whole', () => {
  expect(new SettingsFile(sample).read()).toMatchObject(
    JSON.parse(readFileSync(join(sample, 'settings.json'), 'utf8')),
  );
});

test('a store of format 1 opens: its intent is recovered, and its changes are shown and undone', async () => {
  const space = workspace();
  cpSync(join(sample, 'docs'), space.folder, { recursive: true });
  cpSync(join(sample, 'home'), space.home, { recursive: true });
  const relocated = (name, adjust = (text) => text) => {
    const path = join(space.home, 'changes', name);
    writeFileSync(path, adjust(readFileSync(path, 'utf8').replaceAll('/FOLDER', space.folder)));
    return readFileSync(path);
  };
  const journal = relocated('2027-01-02.jsonl');
  relocated('intent', (text) => text.replace(/\d{4}/, journal.length));
  vi.setSystemTime('2027-01-03');
  onTestFinished(() => void vi.useRealTimers());

  await recover(space);
  expect([fates(space), space.read('notes.md')]).toEqual([['rolled-back'], 'second\n']);
  const history = new History(space.home);
  expect(await history.describe('e0be2adae3d7b85c')).toMatchObject({
    client: 'claude-ai',
    undoneBy: 'f7d46ee59c9ed7de',
  });
  const { operations } = await history.describe('90cb6f791dfdc854');
  expect(operations[0].diff.hunks[0].lines).toEqual(['-first', '+second']);
  await history.undo({ kind: 'rollback', client: 'claude-ai', since: '2027-01-01T00:00:00Z' }, 'refuse');
  expect(space.tree()).toEqual({
    'notes.md': expect.stringMatching(/ first\n$/),
    'plan.txt': expect.stringMatching(/ plan\n$/),
    'old/': '755',
    'old/inner/': '755',
    'old/link': '-> run.sh',
    'old/run.sh': '755 echo\n',
  });
});

test('a store of a later format is left as it is, and says so', async () => {
  const space = workspace({ 'a.txt': 'old' });
  const server = await serve(space);
  const id = await change(space, server, write('a.txt'));
  const journal = join(space.home, 'changes', readdirSync(join(space.home, 'changes'))[0]);
  writeFileSync(journal, readFileSync(journal, 'utf8').replace('"format":1', '"format":2'));
  const versions = readdirSync(join(space.home, 'versions'));
  await expect(recover(space)).rejects.toThrow('newer Gatefold');
  await expect(undo(space, id)).rejects.toThrow('newer Gatefold');
  expect((await send(server, write('a.txt', 'again'))).text).toContain('newer Gatefold');
  expect(readdirSync(join(space.home, 'versions'))).toEqual(versions);
});
