// Installs and builds whatever is out of date. It runs before anything is installed, so it is plain JavaScript.

import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const SOURCES = ['app', 'components', 'lib', 'prisma', 'scripts', 'next.config.js', 'package.json', 'package-lock.json']
const NOT_A_SOURCE = /\.test\.ts$|[\\/](generated|testing)[\\/]/
const BUILT_FROM = 'dist/.built-from'
// npm writes this last, so an install that was interrupted has none.
const INSTALLED = 'node_modules/.package-lock.json'

function sourceDigest() {
  const hash = createHash('sha256')
  const files = SOURCES.flatMap((path) =>
    statSync(path).isDirectory() ? readdirSync(path, { recursive: true }).map((name) => join(path, name)) : path,
  )
  for (const file of files.sort()) {
    if (!NOT_A_SOURCE.test(file) && statSync(file).isFile()) hash.update(file).update(readFileSync(file))
  }
  return hash.digest('hex')
}

function isInstalled() {
  if (!existsSync(INSTALLED)) return false
  const [wanted, present] = ['package-lock.json', INSTALLED].map(
    (path) => JSON.parse(readFileSync(path, 'utf8')).packages,
  )
  return Object.entries(wanted).every(
    ([path, { version, optional, devOptional }]) =>
      path === '' || optional || devOptional || present[path]?.version === version,
  )
}

function isBuilt() {
  return [BUILT_FROM, '.next/BUILD_ID'].every(existsSync) && readFileSync(BUILT_FROM, 'utf8') === sourceDigest()
}

function npm(doing, ...args) {
  console.error(`${doing}…`)
  // Standard output is kept for the command that follows.
  const { status } = spawnSync('npm', args, { stdio: ['ignore', process.stderr, process.stderr] })
  if (status !== 0) process.exit(status ?? 1)
}

// npm prepares a package when it packs it, and when it installs it from git. After `npm ci`, the next command builds.
if (process.argv.includes('--for-package') && process.env.npm_command === 'ci') process.exit(0)

if (process.argv.includes('--record')) {
  writeFileSync(BUILT_FROM, sourceDigest())
} else {
  if (!isInstalled()) npm('Installing', 'ci', '--include=dev', '--loglevel=error')
  if (!isBuilt()) npm('Building', 'run', 'build', '--silent')
}
