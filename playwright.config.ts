import { defineConfig } from '@playwright/test'
import { browserPath } from './lib/testing/browser'

export default defineConfig({
  testDir: 'e2e',
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: browserPath },
  },
})
