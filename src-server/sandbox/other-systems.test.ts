// The rules of Windows and macOS, which take the platform as an argument so that any system can test them.
import { mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../../tests/support/server.ts';
import { settingsSchema } from '../contract/settings.ts';
import { FolderHandle } from './folder-handle.ts';
import { nameFolders, tooWide } from './folders.ts';
import { locate } from './locate.ts';
import { NameRules } from './name-rules.ts';
import { isOnlineOnly } from './open-file.ts';
import { PathRules } from './path-rules.ts';
import { Policy } from './policy.ts';

function policyOn(platform, levels) {
  const rules = new PathRules(platform);
  const folders = nameFolders(
    Object.entries(levels).map(([path, access]) => ({ path, real: path, access, offline: false })),
    rules,
  );
  const parts = {
    settings: settingsSchema.parse({ format: 1 }),
    hiddenRules: new NameRules([]),
    hiddenPaths: [],
    unreachablePaths: [],
  };
  return new Policy({ ...parts, folders, settingsFolders: [], rules });
}

const windows = policyOn('win32', {
  'D:\\DEV DB': 'auto',
  '\\\\host\\share\\': 'auto',
  'C:\\Docs': 'auto',
  'E:\\': 'auto',
});

test.each([
  ['D:\\DEV DB\\a.txt', 'D:\\DEV DB', ['a.txt']],
  ['d:/dev db/Sub/A.txt', 'D:\\DEV DB', ['Sub', 'A.txt']],
  ['\\\\HOST\\share\\x', '\\\\host\\share\\', ['x']],
  ['c:\\Docs\\', 'C:\\Docs', []],
  ['e:\\', 'E:\\', []],
  ['DEV DB\\a.txt', 'D:\\DEV DB', ['a.txt']],
  ['E/a.txt', 'E:\\', ['a.txt']],
])('Windows finds %s', (asked, path, names) => {
  expect(locate(windows, asked)).toMatchObject({ folder: { path }, names });
});

test.each([
  ['C:\\Docs-private\\a', 'outside'],
  ['C:\\Docs\\..\\Windows\\win.ini', 'outside'],
  ['\\\\other\\share\\x', 'outside'],
  ['\\\\?\\C:\\Docs\\a', 'outside'],
  ['\\\\.\\PhysicalDrive0', 'outside'],
  ['\\Docs\\a', 'outside'],
  ['Docs\\Lecture 3: Kant.md', '":" in a name: "Lecture 3: Kant.md". Try "Lecture 3- Kant.md"'],
  ['Docs\\a.txt:stream', '":" in a name'],
  ['Docs\\NUL.txt', 'a device'],
  ['Docs\\com1', 'a device'],
  ['Docs\\.env.', 'dot or space at the end'],
])('Windows refuses %s', (asked, words) => {
  expect(() => locate(windows, asked)).toThrow(words);
});

test('the system drive and the home folder are too wide, and another drive is not', () => {
  const verdicts = ['c:\\', 'C:\\Users', 'C:\\Users\\ana', 'C:\\Users\\ana\\Docs', 'Q:\\'].map((path) =>
    tooWide(path, 'C:\\Users\\Ana', windows.rules),
  );
  expect(verdicts.map(Boolean)).toEqual([true, true, true, false, false]);
});

test("macOS finds a folder in any case, and no spelling gets around an inner folder's level", () => {
  const mac = policyOn('darwin', { '/Users/ana/Docs': 'auto', '/Users/ana/Docs/Tax': 'read-only' });
  expect(locate(mac, '/users/ana/docs/a').names).toEqual(['a']);
  expect(mac.judge('/Users/ana/Docs/TAX/a')).toMatchObject({ access: 'read-only' });
  expect(() => locate(policyOn('linux', { '/home/ana/Docs': 'auto' }), '/home/ana/docs/a')).toThrow(
    'outside',
  );
});

test('a cloud placeholder is told by its having no blocks', () => {
  const marked = (blocks, size, platform) => isOnlineOnly({ blocks, size }, platform);
  expect([
    marked(0, 5e6, 'darwin'),
    marked(0, 5e6, 'win32'),
    marked(8, 4000, 'darwin'),
    marked(0, 200, 'win32'),
    marked(0, 5e6, 'linux'),
  ]).toEqual([true, true, false, false, false]);
});

test.runIf(process.platform === 'linux')(
  'a handle that works by path notices a folder that was swapped',
  () => {
    const { path, outside } = workspace({ 'sub/a': 'a', 'other/a': 'a' });
    const [linked, replaced] = ['sub', 'other'].map((name) => FolderHandle.open(path(name), 'darwin'));
    expect(linked.stat('a').size).toBe(1);
    for (const name of ['sub', 'other']) renameSync(path(name), path(`${name}-away`));
    symlinkSync(outside, path('sub'));
    mkdirSync(path('other'));
    for (const handle of [linked, replaced]) {
      expect(() => handle.list()).toThrow('was replaced');
      handle.close();
    }
  },
);
