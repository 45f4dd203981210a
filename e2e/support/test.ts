// `world` is a fresh computer. `gatefold` is the app on it, past the first run, with one folder at "ask".
import { test as base } from '@playwright/test';
import { launchApp, type RunningApp } from './app.ts';
import { World } from './world.ts';

export { expect } from '@playwright/test';

export const test = base.extend<{ world: World; gatefold: RunningApp }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async world({}, provide) {
    const world = new World();
    await provide(world);
    await world.end();
  },
  async gatefold({ world }, provide) {
    world.settle();
    await provide(await launchApp(world));
  },
});
