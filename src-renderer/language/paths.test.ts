import { expect, test } from 'vitest';
import { splitPath } from './paths.ts';

test.each([
  ['linux', '/home/ann/Notes/a.md', '~/Notes/', 'a.md'],
  ['linux', '/home/anna/a.md', '/home/anna/', 'a.md'],
  ['linux', '/data/a\\b.md', '/data/', 'a\\b.md'],
  ['linux', '/data/Notes/', '/data/', 'Notes/'],
  ['linux', 'a.md', '', 'a.md'],
  ['win32', 'C:\\Users\\ann\\a.md', 'C:\\Users\\ann\\', 'a.md'],
  ['win32', 'D:\\', '', 'D:\\'],
])('on %s, %s', (platform, path, parent, name) => {
  expect(splitPath(path, { platform, userHome: '/home/ann' })).toEqual({ parent, name });
});
