// Bundles all that runs in Node outside the portal: the command line, the server's threads and the library.

import { chmodSync, rmSync, writeFileSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { build, type BuildOptions, type Plugin } from 'esbuild'
import { COMMANDS } from '@/lib/cli/commands'
import { FORMAT_NAMES } from '@/lib/model/schema-terms'
import { dependencies } from '@/package.json'

// The dependencies load from node_modules. All else is bundled, which lets a command start quickly and an install stay small.
const SERVER_PACKAGES = Object.keys(dependencies)

const nativeHash: Plugin = {
  name: 'native-hash',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^(\.|@\/lib\/model)\/sha256$/ }, ({ importer }) =>
      importer.startsWith(resolve('lib')) ? { path: resolve('scripts/native-sha256.ts') } : undefined,
    ),
}

const forNode = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: SERVER_PACKAGES,
  logLevel: 'warning',
  plugins: [nativeHash],
} satisfies BuildOptions

const asModules = {
  ...forNode,
  format: 'esm',
  // Bundled CommonJS packages still require Node's own modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
} satisfies BuildOptions

// Starting is most of a command's time, and Node starts one CommonJS file far sooner than a graph of modules.
const asCommands = {
  ...forNode,
  format: 'cjs',
  outdir: 'dist/cli',
  minify: true,
  supported: { 'dynamic-import': false },
} satisfies BuildOptions

const commandsApart: Plugin = {
  name: 'commands-apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\// }, ({ kind, path, importer }) =>
      kind === 'dynamic-import' && importer.endsWith('commands.ts')
        ? { path: `${path}.js`, external: true }
        : undefined,
    ),
}

// Reading the three formats that a comparison does not use would be a sixth of its time.
const formatsApart: Plugin = {
  name: 'formats-apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^@\/lib\/formats\// }, ({ kind, path, importer }) =>
      kind === 'dynamic-import' && importer.endsWith('diff.ts')
        ? { path: `./formats/${basename(path)}.js`, external: true }
        : undefined,
    ),
}

if (process.argv.includes('--clean')) rmSync('dist', { recursive: true, force: true })

const withDatabase = ['serve', 'backup', 'restore', 'reset-password']
const quickCommands = COMMANDS.map(({ name }) => name).filter((name) => !withDatabase.includes(name))
await Promise.all([
  build({
    ...asCommands,
    entryPoints: ['main', ...quickCommands].map((name) => `lib/cli/${name}.ts`),
    plugins: [nativeHash, commandsApart, formatsApart],
  }),
  build({
    ...asCommands,
    entryPoints: FORMAT_NAMES.map((name) => ({ in: `lib/formats/${name}/${name}.ts`, out: `formats/${name}` })),
  }),
  // The server keeps its names for the log's stack traces, and loads parts of Prisma that are modules.
  build({
    ...asCommands,
    entryPoints: withDatabase.map((name) => `lib/cli/${name}.ts`),
    minify: false,
    supported: {},
    define: { 'import.meta.dirname': '__dirname', 'import.meta.url': 'moduleUrl' },
    banner: { js: "const moduleUrl = require('node:url').pathToFileURL(__filename).href;" },
  }),
  build({ ...asModules, entryPoints: ['lib/index.ts'], outdir: 'dist/library' }),
  build({ ...asModules, entryPoints: { runtime: 'lib/runtime/index.ts' }, outdir: 'dist/library' }),
  build({
    ...asModules,
    entryPoints: {
      'embedded-database': 'lib/server/database/embedded-thread.ts',
      broker: 'lib/server/live/broker-thread.ts',
      engine: 'lib/server/engine/engine-thread.ts',
    },
    outdir: 'dist/threads',
  }),
])
writeFileSync('dist/cli/package.json', '{ "type": "commonjs" }\n')
chmodSync('dist/cli/main.js', 0o755)
