import { defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{lib,components,scripts}/**/*.test.ts'],
    globalSetup: 'lib/testing/postgres.ts',
    setupFiles: 'lib/testing/setup.ts',
    // Most of the time goes to waiting on servers, so even a two-core machine runs two files at once.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
