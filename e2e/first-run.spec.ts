import { readFileSync, writeFileSync } from 'node:fs';
import { launchApp } from './support/app.ts';
import { connectClient, registeredCommand } from './support/client.ts';
import { activityRows, approve, button, card, deny, goTo } from './support/screens.ts';
import { expect, test } from './support/test.ts';

test('add a folder, connect Claude Desktop, approve one write, deny another, and see both', async ({
  world,
}) => {
  const theirs = { mcpServers: { weather: { command: 'forecast' } }, preferences: { sidebar: true } };
  writeFileSync(world.claudeConfig, JSON.stringify(theirs));
  const { page, pick } = await launchApp(world);

  await pick(world.folder);
  await button(page, 'Add folder').click();
  await expect(page.getByText('My documents').first()).toBeVisible();
  await button(page, 'Connect Claude Desktop').click();
  await expect(page.getByRole('button', { name: 'Disconnect' })).toBeVisible();
  expect(JSON.parse(readFileSync(world.claudeConfig, 'utf8'))).toMatchObject(theirs);
  // Neither the trial of the command nor the app's own server counts as the client.
  await expect(page.getByText('Claude Desktop is connected')).toBeHidden();

  const claude = await connectClient(world, { command: registeredCommand(world) });
  await expect(page.getByText('Claude Desktop is connected')).toBeVisible();

  const content = '# Plan\r\n\r\nCafé, 你好, $& and no last newline';
  const approved = claude.write('plans/trip.md', content);
  await expect(card(page, 'trip.md')).toContainText('Café, 你好, $&');
  await expect(card(page)).toContainText('Claude');
  expect(world.read('plans/trip.md')).toBeNull();
  await approve(page);
  expect((await approved).isError).toBe(false);
  expect(readFileSync(world.path('plans/trip.md'))).toEqual(Buffer.from(content));

  const denied = claude.write('plans/trip.md', 'Something else');
  await deny(page, 'Something else', 'Keep my plan');
  expect(await denied).toEqual({ isError: true, text: expect.stringContaining('Keep my plan') });
  expect(world.read('plans/trip.md')).toBe(content);

  await goTo(page, 'Activity');
  await expect(activityRows(page)).toHaveText([/Denied/, /Applied/]);
  await activityRows(page).last().click();
  await expect(page.getByRole('dialog')).toContainText('Café, 你好, $&');
});
