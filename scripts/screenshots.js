// Takes the README's pictures from the built app. Where there is no display: xvfb-run -a node scripts/screenshots.js
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { runnerImport } from 'vite';
import { root } from './setup/commands.js';
import { installElectron } from './setup/electron.js';

installElectron();
const load = async (file) => (await runnerImport(join(root, 'e2e', file))).module;
const { World } = await load('support/world.ts');
const { launchApp } = await load('support/app.ts');
const { connectClient } = await load('support/client.ts');
const { activityRows, approve, button, deny, goTo } = await load('support/screens.ts');
const { readings, revisedPlan, sortingScans, writeDocuments } = await load('tour/sample.ts');

const world = new World();
try {
  writeDocuments(world);
  world.settle({ theme: 'light' });
  const { page, resize } = await launchApp(world, { args: ['--force-device-scale-factor=1.5'] });
  await resize(1060, 716);
  const shoot = async (name) => {
    await page.mouse.move(0, 0);
    await page.screenshot({ path: join(root, 'docs', 'images', name) });
  };
  await goTo(page, 'Approvals');
  const cursor = await connectClient(world, { name: 'cursor-vscode' });
  const claude = await connectClient(world, { name: 'claude-ai' });

  await Promise.all([claude.call('apply_changes', { changes: sortingScans }), approve(page)]);
  await Promise.all([
    cursor.call('delete_file', { path: 'Old drafts', recursive: true }),
    deny(page, 'Old drafts'),
  ]);
  for (const [tool, args] of readings)
    await (args.path?.startsWith('Website') ? cursor : claude).call(tool, args);

  const edit = claude.write('Home/Kitchen plan.md', revisedPlan);
  await expect(button(page, 'Approve')).toBeEnabled();
  await shoot('approval.png');
  await Promise.all([edit, approve(page)]);
  await goTo(page, 'Activity');
  await expect(activityRows(page)).toHaveCount(readings.length + 3);
  await shoot('activity.png');
} finally {
  await world.end();
}
