// Walks through every screen and dialog of the real app, in any language, and stops to look at each.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { checkout, launchApp, type RunningApp } from '../support/app.ts';
import { connectClient, registeredCommand } from '../support/client.ts';
import type { World } from '../support/world.ts';
import { readings, revisedPlan, sortingScans, writeDocuments } from './sample.ts';

/** The window's own words for a key, with its placeholders filled in. */
export function wordsIn(language: string) {
  const all = JSON.parse(readFileSync(join(checkout, 'src-renderer/language', `${language}.json`), 'utf8'));
  return (key: string, values = {}): string =>
    key
      .split('.')
      .reduce((words, part) => words[part], all)
      .replace(/{{(\w+)}}/g, (_, name) => values[name]);
}

function visitor(world: World, gatefold: RunningApp, language: string, onStop) {
  const { page } = gatefold;
  const say = wordsIn(language);
  const control = (role: string, key: string, values?: object) =>
    page.getByRole(role, { name: say(key, values), exact: true }).first();
  return {
    world,
    gatefold,
    page,
    say,
    control,
    press: (key: string, values?: object) => control('button', key, values).click(),
    go: (screen: string) =>
      page
        .getByRole('navigation')
        .getByRole('button', { name: say(`screen.${screen}`), exact: true })
        .click(),
    escape: () => page.keyboard.press('Escape'),
    /** Stops once `shown` is on screen and nothing is still loading. */
    async stop(name: string, shown = page.getByRole('main')) {
      await expect(shown.first()).toBeVisible();
      await expect(page.locator('.loading')).toHaveCount(0);
      await onStop(name, gatefold);
    },
  };
}
type Visitor = ReturnType<typeof visitor>;

async function firstRun({ world, gatefold, page, say, control, press, go, stop }: Visitor) {
  await stop('welcome', control('button', 'folders.add'));
  for (const screen of ['overview', 'approvals', 'activity', 'folders']) {
    await go(screen);
    await stop(`empty-${screen}`);
  }
  await gatefold.pick(world.userHome);
  await press('folders.add');
  await stop('refused-folder', control('button', 'common.dismiss'));
  await press('common.dismiss');
  await go('welcome');
  await gatefold.pick(world.folder);
  await press('folders.add');
  await press('clients.connectNamed', { name: 'Claude Desktop' });
  await stop('welcome-registered', control('button', 'clients.disconnect'));
  const claude = await connectClient(world, { name: 'claude-ai', command: registeredCommand(world) });
  await stop('welcome-connected', page.getByText(say('welcome.connected', { name: 'Claude Desktop' })));
  await press('welcome.finish');
  for (const [tool, args] of readings) await claude.call(tool, args);
  return claude;
}

async function cards({ page, say, control, press, go, escape, stop }: Visitor, claude) {
  const ready = control('button', 'card.approve').and(page.locator(':not([aria-disabled])'));
  const edit = claude.write('Home/Kitchen plan.md', revisedPlan);
  await stop('card', ready);
  for (const view of ['split', 'preview', 'unified']) {
    await control('radio', `change.${view}`).check();
    if (view !== 'unified') await stop(`card-${view}`, ready);
  }
  await press('card.grant');
  await stop('card-grant', page.getByRole('menuitem', { disabled: false }));
  await escape();
  await press('card.approve');
  await edit;

  const batch = claude.call('apply_changes', { changes: sortingScans });
  await stop('card-batch', ready);
  await control('listbox', 'change.all').press('End');
  await page.keyboard.press('Enter');
  await stop('card-batch-operation', control('group', 'change.diff'));
  await press('card.approve');
  await batch;

  const code = '// Runs on opening\n{\n  "command": "echo \u202Eolleh\u202C",\n  "retries": 3\n}\n';
  const waiting = [claude.write('Website/.vscode/tasks\u200B.json', code)];
  await stop('card-warnings', ready);
  waiting.push(claude.call('delete_file', { path: 'Old drafts', recursive: true }));
  await expect(page.getByRole('navigation')).toContainText('2');
  await press('card.later');
  await stop('put-off', control('button', 'shell.review'));
  await go('approvals');
  await page.getByRole('button', { name: 'Old drafts' }).click();
  await stop('approvals', ready);
  await control('checkbox', 'approvals.selectAll').check();
  await stop('approvals-selected', control('button', 'approvals.approveSelected'));
  await press('approvals.denySelected');
  await Promise.all(waiting);

  const granted = claude.write('Home/Shopping list.md', '# Shopping\n\n- Tiles\n- Grout\n- Hinges\n');
  await press('card.grant');
  await page.getByRole('menuitem', { name: say('card.grant60') }).click();
  await granted;
  await stop('grants', control('button', 'grants.revoke'));
}

async function history({ world, page, say, control, press, go, escape, stop }: Visitor) {
  const row = (text: string) =>
    control('listbox', 'activity.log').getByRole('option').filter({ hasText: text }).first();
  await go('overview');
  await stop('overview', page.locator('.recharts-bar-rectangle path'));
  await go('activity');
  await stop('activity', row('Shopping list'));
  await row('Old drafts').click();
  await stop('detail-denied', page.getByText(say('decision.denied')));
  await escape();
  await row('Shopping list').click();
  await stop('detail', control('button', 'undo.title'));
  world.write('Home/Shopping list.md', '# Shopping\n\n- Paint\n');
  await press('undo.title');
  await stop('undo-conflict', control('radio', 'undo.skip'));
  await escape();
  await row('Shopping list').click();
  await press('history.title');
  await press('history.showDiff');
  await stop('file-history', control('group', 'change.diff'));
  await press('restore.title');
  await stop('restore', control('button', 'restore.confirm'));
  await escape();
  await press('common.close');
  await press('rollback.title');
  await stop('rollback', control('listbox', 'change.all'));
  await escape();
  await press('verify.title');
  await stop('verify', page.getByText(say('verify.intact')));
  await escape();
  await control('combobox', 'activity.time').selectOption('custom');
  await control('searchbox', 'activity.search').fill('no such thing');
  await press('activity.export');
  await stop('activity-filtered', page.getByText(say('activity.noMatch')));
  await escape();
}

async function setUp({ world, gatefold, page, say, control, press, go, escape, stop }: Visitor) {
  await go('folders');
  await gatefold.pick(world.path('Medical'));
  await press('folders.hide');
  await stop('folders', control('button', 'folders.unhide', { name: 'Medical' }));
  await go('clients');
  await stop('clients', control('button', 'clients.repair'));
  await press('clients.moveOver');
  await stop('move-over', page.getByRole('dialog'));
  await escape();
  await press('doctor.run');
  const finding = page.getByText(say('check.ripgrep.name'));
  await finding.scrollIntoViewIfNeeded();
  await stop('doctor', finding);
  await go('rules');
  await control('textbox', 'rules.path').fill(world.path('Website/.env'));
  await stop('rules', page.getByText(say('rules.noAccess')));
  await press('common.removeNamed', { name: '.env' });
  await stop('remove-pattern', page.getByRole('dialog'));
  await escape();
  await go('try-it');
  await control('combobox', 'try.tool').selectOption('edit_file');
  await stop('try-it-form', page.getByRole('textbox', { name: 'edits' }));
  await control('combobox', 'try.tool').selectOption('list_directory');
  await press('try.run');
  await stop('try-it', control('region', 'try.answer'));
  await go('server');
  await control('switch', 'server.http').click();
  await stop('server', control('button', 'server.newToken'));
  await press('server.newToken');
  await stop('new-token', page.getByRole('dialog'));
  await escape();
  await go('settings');
  await press('shell.pause');
  await stop('settings-paused', control('button', 'shell.resume'));
  await press('settings.purge');
  await stop('purge', page.getByRole('dialog'));
  await escape();
  writeFileSync(join(world.home, 'settings.json'), '{ "format": 1, "folders": [');
  await stop('unreadable-settings', page.locator('.code-block'));
  // The choice of language went with the settings.
  await page.getByRole('button', { name: 'Start afresh' }).click();
  await stop('unreadable-settings-reset', page.getByRole('dialog'));
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export async function tour(
  world: World,
  language: string,
  onStop: (name: string, gatefold: RunningApp) => Promise<void>,
) {
  writeDocuments(world);
  // Cursor was connected once, has lost the entry, and still has the reference server.
  const cursorConfig = join(world.userHome, '.cursor', 'mcp.json');
  const filesystem = {
    command: 'npx',
    args: ['-y', '@modelcontextprotocol/server-filesystem', world.folder],
  };
  mkdirSync(dirname(cursorConfig));
  writeFileSync(cursorConfig, JSON.stringify({ mcpServers: { filesystem } }));
  world.settle({
    welcomed: false,
    folders: [],
    clients: ['cursor'],
    language,
    http: { port: await freePort() },
  });

  const gatefold = await launchApp(world);
  await gatefold.resize(800, 560);
  const complaints: string[] = [];
  gatefold.page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  gatefold.page.on('pageerror', (error) => complaints.push(error.message));
  const visit = visitor(world, gatefold, language, onStop);
  await cards(visit, await firstRun(visit));
  await history(visit);
  await setUp(visit);
  expect(complaints).toEqual([]);
}
