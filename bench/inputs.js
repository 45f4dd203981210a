import { copyFileSync, linkSync, mkdirSync, readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const packages = realpathSync(join(import.meta.dirname, '../node_modules'));

export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** Lines like source code, each one different. */
export function text(bytes) {
  const lines = [];
  for (let size = 0; size < bytes; size += lines.at(-1).length) {
    lines.push(
      `  const value${lines.length} = lookUp("entry", ${(lines.length * 7919) % 10_007}); // a remark\n`,
    );
  }
  return lines.join('');
}

export const filesBelow = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

function mirror(from, to, place) {
  const files = filesBelow(from);
  for (const file of files) {
    const path = to + file.slice(from.length);
    mkdirSync(dirname(path), { recursive: true });
    place(file, path);
  }
  return files.length;
}

export const copyPackage = (name, to) => mirror(join(packages, name), to, copyFileSync);
export const linkTree = (from, to) => mirror(from, to, linkSync);

/** This project's own dependencies, in the order of their names, until there are enough files. */
export function realTree(to, least) {
  let count = 0;
  for (const name of readdirSync(packages).filter((each) => !each.startsWith('.'))) {
    if (count < least) count += copyPackage(name, join(to, name));
  }
  return count;
}

export function flatFolder(folder, count, content = (index) => 'x'.repeat(index % 3000)) {
  mkdirSync(folder, { recursive: true });
  return Array.from({ length: count }, (_, index) => {
    const path = join(folder, `${['report', 'Photo', 'notes'][index % 3]}-${(index * 7919) % 100_003}.txt`);
    writeFileSync(path, content(index));
    return path;
  });
}
