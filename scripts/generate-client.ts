import { execFileSync } from 'node:child_process'

// The client needs no native engine, but the generator looks for one, and would download it. Any executable will do.
execFileSync('npx', ['prisma', 'generate', '--no-hints'], {
  env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
  stdio: ['ignore', 'ignore', 'inherit'],
})
