// The licences of every package that the given source folders import, and of all that those depend on.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './setup/commands.js';

const read = (...names) => readFileSync(join(root, ...names), 'utf8');
const { packages } = JSON.parse(read('package-lock.json'));

/** What a package carries inside itself, which its own licence file does not mention. */
const carried = {
  '@vscode/ripgrep':
    'Contains ripgrep, by Andrew Gallant and contributors, under the Unlicense or the MIT licence, built with\n' +
    'PCRE2, by Philip Hazel and Zoltan Herczeg, under the BSD 3-Clause licence.',
};

function importedIn(folder) {
  const sources = readdirSync(join(root, folder), { recursive: true }).filter((file) =>
    /(?<!\.test)\.tsx?$/.test(file),
  );
  const imports = /(?:from |import\(|import )'((?:@[\w-]+\/)?\w[\w.-]*)(?:\/[^']*)?'/g;
  return sources.flatMap((file) => [...read(folder, file).matchAll(imports)].map(([, name]) => name));
}

/** As Node does: the nearest node_modules on the way up. */
function locate(name, from) {
  const path = `${from && `${from}/`}node_modules/${name}`;
  return packages[path] || !from
    ? path
    : locate(name, from.replace(/\/?node_modules\/(@[^/]+\/)?[^/]+$/, ''));
}

function noticeOf(path) {
  const { name, version, license, author } = JSON.parse(read(path, 'package.json'));
  // A package that wraps a codec or data keeps that one's licence in a folder of its own.
  const files = ['', 'codec', 'cmaps']
    .filter((folder) => existsSync(join(root, path, folder)))
    .flatMap((folder) => readdirSync(join(root, path, folder), { withFileTypes: true }))
    .filter((file) => file.isFile() && /^(licen[sc]e|copying|notice)/i.test(file.name));
  const texts = files.map((file) => readFileSync(join(file.parentPath, file.name), 'utf8').trim());
  const fallback = `Licence: ${license}. Author: ${author?.name ?? author ?? 'its contributors'}.`;
  return [`${name} ${version}`, ...(texts.length > 0 ? texts : [fallback]), carried[name] ?? []]
    .flat()
    .join('\n\n');
}

export function noticesFor(folders) {
  // Electron's licences come with its binary.
  const names = folders.flatMap(importedIn).filter((name) => name !== 'electron');
  const paths = new Set(names.map((name) => locate(name, '')).filter((path) => packages[path]));
  for (const path of paths)
    for (const name of Object.keys(packages[path]?.dependencies ?? {})) paths.add(locate(name, path));
  const notices = [...paths]
    .filter((path) => existsSync(join(root, path)))
    .sort()
    .map(noticeOf);
  return `${['Gatefold contains parts of these packages.', ...new Set(notices)].join(`\n\n${'='.repeat(80)}\n`)}\n`;
}
