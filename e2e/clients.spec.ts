import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectClient, registeredCommand } from './support/client.ts';
import { button, goTo } from './support/screens.ts';
import { expect, test } from './support/test.ts';

const claudeRow = (page) => page.getByRole('listitem', { name: 'Claude Desktop' });
const serversIn = (world) =>
  Object.keys(JSON.parse(readFileSync(world.claudeConfig, 'utf8')).mcpServers ?? {});

test('a dropped entry and a moved app are noticed and repaired', async ({ world, gatefold: { page } }) => {
  await goTo(page, 'Clients');
  const row = claudeRow(page);
  await button(row, 'Connect Claude Desktop').click();
  await expect(row).toContainText('Needs a restart');
  const command = registeredCommand(world);

  for (const [mcpServers, problem] of [
    [{}, 'has dropped Gatefold'],
    [{ gatefold: { ...command, command: join(world.userHome, 'old place') } }, 'Gatefold has moved'],
  ]) {
    writeFileSync(world.claudeConfig, JSON.stringify({ mcpServers }));
    await expect(row).toContainText(problem);
    await button(row, 'Repair').click();
    await expect(row).toContainText('Needs a restart');
    expect(registeredCommand(world)).toEqual(command);
  }

  const claude = await connectClient(world, { command });
  await expect(row).toContainText('Connected now');
  await claude.close();
  await expect(row).toContainText('Needs a restart');
  await button(row, 'Disconnect Claude Desktop').click();
  await expect(row).toContainText('Not connected');
  expect(serversIn(world)).toEqual([]);
});

test('a config that does not parse is left alone, and its line is shown', async ({
  world,
  gatefold: { page },
}) => {
  const broken = '{\n  "mcpServers": {\n    "a": { "command" "x" }\n  }\n}\n';
  await goTo(page, 'Clients');
  await expect(claudeRow(page)).toContainText('Not connected');
  writeFileSync(world.claudeConfig, broken);
  await expect(claudeRow(page)).toContainText(/line 3/i);
  await button(claudeRow(page), 'Repair').click();
  await expect(claudeRow(page).getByRole('alert')).toBeVisible();
  expect(readFileSync(world.claudeConfig, 'utf8')).toBe(broken);
});

test('moving over imports the folders of the reference server, and removes it', async ({
  world,
  gatefold: { page },
}) => {
  const projects = join(world.userHome, 'Projects');
  mkdirSync(projects);
  const args = ['-y', '@modelcontextprotocol/server-filesystem', projects, world.folder, world.userHome];
  const mcpServers = { filesystem: { command: 'npx', args }, weather: { command: 'forecast' } };
  writeFileSync(world.claudeConfig, JSON.stringify({ mcpServers }));
  await goTo(page, 'Clients');
  await button(claudeRow(page), 'Move over').click();
  await button(page, 'Import and remove').click();

  await expect(page.getByText(`These could not be added: ${world.userHome}`).first()).toBeVisible();
  expect(world.settings().folders).toMatchObject([{ path: world.folder }, { path: projects, access: 'ask' }]);
  expect(serversIn(world).sort()).toEqual(['gatefold', 'weather']);
});
