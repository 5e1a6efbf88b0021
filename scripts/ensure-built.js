// Installs and builds whatever is out of date. It runs before anything is installed, so it is plain JavaScript.

import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const NOT_A_SOURCE = /\.test\.ts$|[\\/](generated|testing)[\\/]/

function digestOf(paths) {
  const hash = createHash('sha256')
  const files = paths.flatMap((path) =>
    statSync(path).isDirectory() ? readdirSync(path, { recursive: true }).map((name) => join(path, name)) : path,
  )
  for (const file of files.sort()) {
    if (!NOT_A_SOURCE.test(file) && statSync(file).isFile()) hash.update(file).update(readFileSync(file))
  }
  return hash.digest('hex')
}

function whenChanged({ sources, stamp, makes, doing, npmArguments }) {
  const digest = digestOf(sources)
  if ([stamp, ...makes].every(existsSync) && readFileSync(stamp, 'utf8') === digest) return
  console.error(`${doing}…`)
  // Standard output is kept for the command that follows.
  const { status } = spawnSync('npm', npmArguments, { stdio: ['ignore', process.stderr, process.stderr] })
  if (status !== 0) process.exit(status ?? 1)
  writeFileSync(stamp, digest)
}

whenChanged({
  sources: ['package-lock.json'],
  stamp: 'node_modules/.evseal-installed',
  makes: [],
  doing: 'Installing',
  npmArguments: ['ci', '--include=dev', '--loglevel=error'],
})
whenChanged({
  sources: ['app', 'components', 'lib', 'prisma', 'scripts', 'next.config.js', 'package-lock.json'],
  stamp: 'dist/.evseal-built',
  makes: ['.next/BUILD_ID'],
  doing: 'Building',
  npmArguments: ['run', 'build', '--silent'],
})
