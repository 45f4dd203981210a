import { once } from 'node:events';
import { createServer } from 'node:net';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { launchApp } from './support/app.ts';
import { activityRows, approve, button, card, goTo } from './support/screens.ts';
import { expect, test } from './support/test.ts';

async function connectOverHttp(world, url: string, token: string) {
  const client = new Client({ name: 'Web client', version: '1' });
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  world.onEnd(() => client.close());
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  return client;
}

test('the HTTP switch: a port in use, an approved write, a new token, and off', async ({ world }) => {
  const occupant = createServer().listen(0, '127.0.0.1');
  await once(occupant, 'listening');
  world.onEnd(() => occupant.close());
  const { port } = occupant.address();
  world.settle({ http: { port } });
  const { page, invoke } = await launchApp(world, { env: { GATEFOLD_TOKEN: 'inherited' } });
  await goTo(page, 'Server');
  const httpSwitch = page.getByRole('switch', { name: 'Serve over HTTP' });
  await expect(httpSwitch).not.toBeChecked();
  await httpSwitch.click();
  await expect(page.getByRole('alert')).toContainText(`Port ${port} is in use`);

  occupant.close();
  await button(page, 'Restart').click();
  const url = `http://127.0.0.1:${port}/mcp`;
  await expect(page.getByRole('textbox', { name: 'Address' })).toHaveValue(url);
  const tokenField = page.getByLabel('Token', { exact: true });
  const token = await tokenField.inputValue();
  await expect(connectOverHttp(world, url, 'inherited')).rejects.toMatchObject({ code: 401 });
  const client = await connectOverHttp(world, url, token);
  const answer = client.callTool({ name: 'write_file', arguments: { path: 'web.md', content: 'Over HTTP' } });
  await approve(page, 'Web client');
  await answer;
  expect(world.read('web.md')).toBe('Over HTTP');

  await button(page, 'New token').click();
  await button(page, 'Replace token').click();
  await expect(tokenField).not.toHaveValue(token);
  await expect(connectOverHttp(world, url, token)).rejects.toMatchObject({ code: 401 });
  await connectOverHttp(world, url, await tokenField.inputValue());

  await httpSwitch.click();
  await expect
    .poll(() => invoke('server:state'))
    .toMatchObject({ state: 'running', restarts: 0, http: { state: 'off' } });
  await expect(fetch(url)).rejects.toThrow();
});

test('Try it reads, and stays with a write for longer than a call may wait', async ({ world }) => {
  world.settle();
  world.write('hello.txt', 'Hello there');
  const { page, invoke } = await launchApp(world, { env: { GATEFOLD_APPROVAL_WAIT_MS: '200' } });
  async function run(tool: string, fields: Record<string, string>) {
    await page.getByRole('combobox', { name: 'Tool' }).selectOption(tool);
    for (const [name, value] of Object.entries(fields))
      await page.getByLabel(name, { exact: true }).fill(value);
    await button(page, 'Run').click();
  }
  const answer = page.getByRole('region', { name: 'Answer', exact: true });
  const statusCalls = async () =>
    (await invoke('activity:page', { filter: { tool: 'get_change_status' } })).rows.length;
  await goTo(page, 'Try it');
  await run('read_text_file', { path: 'hello.txt' });
  await expect(answer).toContainText('Hello there');

  await run('write_file', { path: 'tried.md', content: 'By hand' });
  await expect.poll(statusCalls).toBeGreaterThan(0);
  await approve(page, 'tried.md');
  await expect(answer).toContainText('Successfully');
  expect(world.read('tried.md')).toBe('By hand');

  await run('create_directory', { path: 'never' });
  await expect(card(page, 'never')).toBeVisible();
  const before = await statusCalls();
  await expect.poll(statusCalls).toBeGreaterThan(before);
  await invoke('tasks:cancel', (await invoke('tasks:list'))[0]);
  await expect(card(page)).toBeHidden();
  await goTo(page, 'Activity');
  await expect(activityRows(page).first()).toContainText('Gatefold app');
  expect(world.read('never')).toBeNull();
});
