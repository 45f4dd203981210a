import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { checkout } from './support/app.ts';
import { connectClient } from './support/client.ts';
import { activityRows, approve, card, goTo } from './support/screens.ts';
import { expect, test } from './support/test.ts';

test('the page is sandboxed, and can load, open and ask for nothing', async ({
  world,
  gatefold: { app, page },
}) => {
  const requests = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  world.onEnd(() => server.close());
  const url = `http://127.0.0.1:${server.address().port}/`;
  const file = pathToFileURL(world.write('page.html', '<p>Outside</p>')).href;

  expect(
    await app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
    ),
  ).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webSecurity: true,
    webviewTag: false,
  });

  const outcome = await page.evaluate(
    async ([outside, onDisk]) => {
      const script = Object.assign(document.createElement('script'), { textContent: 'window.ran = true' });
      document.head.append(script);
      setTimeout('window.ran = true');
      const fetches = (address) =>
        fetch(address).then(
          () => true,
          () => false,
        );
      const image = Object.assign(new Image(), { src: outside });
      return {
        node: [typeof require, typeof process],
        bridge: Object.keys(window.gatefold).sort(),
        fetched: [await fetches(outside), await fetches(onDisk)],
        image: await image.decode().then(
          () => true,
          () => false,
        ),
        opened: window.open(outside),
        permission: await Notification.requestPermission(),
        ran: 'ran' in window,
      };
    },
    [url, file],
  );
  expect(outcome).toEqual({
    node: ['undefined', 'undefined'],
    bridge: ['invoke', 'pathOf', 'subscribe'],
    fetched: [false, false],
    image: false,
    opened: null,
    permission: 'denied',
    ran: false,
  });

  const statusOf = (address) =>
    app.evaluate(async ({ net }, asked) => (await net.fetch(asked)).status, address);
  expect(await statusOf('gatefold://app/index.html')).toBe(200);
  for (const path of ['../../scripts/build.js', '..%2F..%2Fscripts%2Fbuild.js']) {
    expect(await statusOf(`gatefold://app/${path}`)).toBe(404);
  }

  const navigation = await app.evaluate(({ BrowserWindow }, address) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    void webContents.executeJavaScript(`location.href = ${JSON.stringify(address)}`);
    return new Promise((resolve) =>
      webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)),
    );
  }, url);
  expect(navigation).toBe(true);
  expect(requests).toEqual([]);
});

test('a channel checks its sender and its argument', async ({ world, gatefold: { app, invoke } }) => {
  for (const [channel, argument] of [
    ['constructor', undefined],
    ['folders:add', { path: 7 }],
    ['folders:set-access', { path: world.folder, access: 'everything' }],
    ['approvals:grant', { id: 'x', minutes: 100_000 }],
    ['settings:update', { folders: [{ path: world.userHome, access: 'auto' }] }],
    ['settings:update', { hiddenPatterns: undefined }],
    ['settings:update', { versions: { days: 1 } }],
  ]) {
    await expect(invoke(channel, argument)).rejects.toThrow('INVALID_ARGUMENT');
  }

  const fromAnotherWindow = await app.evaluate(
    async ({ BrowserWindow }, preload) => {
      const other = new BrowserWindow({ show: false, webPreferences: { preload } });
      await other.loadURL('gatefold://app/index.html');
      return other.webContents.executeJavaScript("gatefold.invoke('settings:update', { paused: true })");
    },
    join(checkout, 'dist', 'main', 'preload.cjs'),
  );
  expect(fromAnotherWindow).toMatchObject({ error: { code: 'NOT_ALLOWED' } });
  expect(world.settings()).toEqual({
    format: 1,
    welcomed: true,
    folders: [{ path: world.folder, access: 'ask' }],
  });
});

test('markup in a name, a file or a client stays text', async ({ world, gatefold: { page } }) => {
  const markup = '<img src=x onerror=alert(1)>';
  const name = process.platform === 'win32' ? '&lt;b&gt;.html' : `${markup}.html`;
  const answer = (await connectClient(world, { name: `<u>Client</u>` })).write(
    name,
    `<script>${markup}</script>`,
  );
  for (const text of [name, `<script>${markup}</script>`, '<u>Client</u>'])
    await expect(card(page)).toContainText(text);
  await expect(page.locator('img[src=x], u')).toHaveCount(0);
  await approve(page);
  await answer;
  await goTo(page, 'Activity');
  await expect(activityRows(page)).toContainText([name]);
  await expect(page.locator('img[src=x], u')).toHaveCount(0);
});
