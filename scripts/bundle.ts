// Bundles all that runs in Node outside the portal: the command line, the server's threads and the library.

import { chmodSync, rmSync } from 'node:fs'
import { build, type BuildOptions } from 'esbuild'

// The server's packages load from node_modules. The engine's are bundled, which is what lets a command start quickly.
const SERVER_PACKAGES = [
  'next',
  'next-auth',
  'pg',
  'nodemailer',
  'fs-native-extensions',
  '@prisma/*',
  '@electric-sql/*',
  '@asyncapi/*',
]

const shared = {
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  outdir: 'dist',
  external: SERVER_PACKAGES,
  logLevel: 'warning',
  // Bundled CommonJS packages still require Node's own modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
} satisfies BuildOptions

if (process.argv.includes('--clean')) rmSync(shared.outdir, { recursive: true, force: true })

await Promise.all([
  build({ ...shared, entryPoints: { 'cli/main': 'lib/cli/main.ts' }, chunkNames: 'cli/[name]-[hash]' }),
  build({ ...shared, entryPoints: { 'library/index': 'lib/index.ts' }, chunkNames: 'library/[name]-[hash]' }),
  build({
    ...shared,
    entryPoints: {
      'threads/embedded-database': 'lib/server/database/embedded-thread.ts',
      'threads/engine': 'lib/server/engine/engine-thread.ts',
    },
    chunkNames: 'threads/[name]-[hash]',
  }),
])
chmodSync(`${shared.outdir}/cli/main.js`, 0o755)
