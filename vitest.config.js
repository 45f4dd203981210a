import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{src-server,src-main,src-renderer,tests,scripts}/**/*.test.{ts,tsx,js}'],
    setupFiles: ['tests/support/isolate-home.ts'],
    testTimeout: 120_000,
    hookTimeout: 60_000,
  },
});
