// The app as it ships, outside the checkout, on a computer that has no Node.
import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generateAppRunScript } from 'app-builder-lib/out/targets/appimage/appImageUtil.js';
import { checkout, launchApp } from './support/app.ts';
import { connectClient, registeredCommand } from './support/client.ts';
import { expect, test } from './support/test.ts';

const [binaryName, resourcesName] = {
  linux: ['gatefold-app', 'resources'],
  darwin: ['Gatefold.app/Contents/MacOS/Gatefold', 'Gatefold.app/Contents/Resources'],
  win32: ['Gatefold.exe', 'resources'],
}[process.platform];

let scratch, installed, noNode;

test.beforeAll(() => {
  test.setTimeout(600_000);
  scratch = realpathSync(mkdtempSync(join(tmpdir(), 'gatefold-packaged-')));
  const output = join(scratch, 'output');
  execFileSync(process.execPath, ['scripts/package.js', '--test-build', output], { cwd: checkout });
  installed = join(scratch, 'My Programs (new)');
  renameSync(
    join(
      output,
      readdirSync(output).find((name) => /unpacked$|^mac/.test(name)),
    ),
    installed,
  );
  noNode = { PATH: join(scratch, 'bin') };
  mkdirSync(noNode.PATH);
});

test.afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 10 }));

/** From first run to an approved write, a content search and a PDF. */
async function useFromFirstRun(world, executablePath) {
  const gatefold = await launchApp(world, { executablePath, env: noNode });
  const { page } = gatefold;
  const button = (name) => page.getByRole('button', { name, exact: true });
  await gatefold.pick(world.folder);
  await button('Add folder').click();
  await expect.poll(() => world.settings().folders).toHaveLength(1);
  await button('Connect Claude Desktop').click();
  await expect(button('Disconnect')).toBeVisible();

  const command = registeredCommand(world);
  expect(command.command).toBe(executablePath);
  const claude = await connectClient(world, { command, env: noNode });
  const writing = claude.write('list.md', 'first\nbuy quinces\n');
  await button('Approve').click();
  expect((await writing).isError).toBe(false);
  expect(world.read('list.md')).toBe('first\nbuy quinces\n');

  world.write('contract.pdf', readFileSync(join(checkout, 'tests/documents/saved/contract.pdf')));
  expect((await claude.call('search_content', { query: 'quinces' })).text).toMatch(/list\.md.*buy quinces/s);
  expect((await claude.call('read_text_file', { path: 'contract.pdf' })).text).toContain('Lease agreement');

  await gatefold.menu('activity');
  await expect(page.getByText('list.md').first()).toBeVisible();
  await expect(page.getByText('contract.pdf').first()).toBeVisible();
  expect((await gatefold.invoke('doctor:run')).filter(({ ok }) => !ok)).toEqual([]);
  return gatefold;
}

test('the whole flow works in the packaged app', async ({ world }) => {
  await useFromFirstRun(world, join(installed, binaryName));
});

test('an AppImage, mounted somewhere new at each start, stays connected', async ({ world }) => {
  test.skip(process.platform !== 'linux');
  // The launcher is electron-builder's own. With no `unshare` on the PATH it behaves as on Ubuntu 24.04.
  const launcher = generateAppRunScript({
    ExecutableName: binaryName,
    ProductName: 'Gatefold',
    ProductFilename: 'Gatefold',
  });
  writeFileSync(join(installed, 'AppRun'), launcher, { mode: 0o755 });
  symlinkSync('/bin/bash', join(noNode.PATH, 'bash'));
  // A folder of hard links stands in for the mount.
  const appImage = join(scratch, 'Gatefold 0.1.AppImage');
  const mount = `#!/bin/sh
    export APPIMAGE="$0" APPDIR="${scratch}/.mount_$$"
    /bin/cp -al "${installed}" "$APPDIR" && exec "$APPDIR/AppRun" "$@"`;
  writeFileSync(appImage, mount, { mode: 0o755 });

  await (await useFromFirstRun(world, appImage)).quit();

  expect(readFileSync(world.claudeConfig, 'utf8')).not.toContain('.mount_');
  const reopened = await launchApp(world, { executablePath: appImage, env: noNode });
  expect((await reopened.invoke('clients:list'))[0]).toMatchObject({
    id: 'claude-desktop',
    state: 'connected',
  });
});

test('the package holds the licences, and no node_modules', () => {
  const resources = join(installed, resourcesName);
  const notices = readFileSync(join(resources, 'THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const name of ['react', 'pdfjs-dist', '@vscode/ripgrep']) expect(notices).toContain(`\n${name} `);
  expect(existsSync(join(resources, 'LICENSE.txt'))).toBe(true);
  expect(readdirSync(resources, { recursive: true }).filter((name) => name.includes('node_modules'))).toEqual(
    [],
  );
  expect(readFileSync(join(resources, 'app.asar')).includes('"node_modules":{"files"')).toBe(false);
});
