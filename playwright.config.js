import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  // One at a time: the windows share a display, and its keyboard focus.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
});
