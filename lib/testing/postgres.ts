import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { Client } from 'pg'

const DEBIAN = '/usr/lib/postgresql'
const NOBODY = 65534

function findBinaries() {
  const ofDebian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : []
  const folders = [...ofDebian.reverse(), ...(process.env.PATH ?? '').split(delimiter)]
  return folders.find((folder) => ['initdb', 'pg_ctl', 'postgres'].every((name) => existsSync(join(folder, name))))
}

export const canRunPostgres = findBinaries() !== undefined

/** A throwaway server on a private socket. Its data lies in a new folder under `parent`. */
export function ownPostgres(parent = tmpdir()) {
  const folder = mkdtempSync(join(parent, 'evseal-postgres-'))
  // PostgreSQL refuses to run as root.
  const account = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {}
  if (account.uid) chownSync(folder, NOBODY, NOBODY)
  const run = (name: string, ...args: string[]) =>
    execFileSync(join(findBinaries()!, name), ['-D', join(folder, 'data'), ...args], {
      ...account,
      cwd: folder,
      stdio: 'ignore',
    })
  const start = () =>
    run('pg_ctl', 'start', '--wait', '--log', join(folder, 'log'), '-o', `-c listen_addresses='' -k ${folder}`)
  const stop = (mode: 'fast' | 'immediate') => run('pg_ctl', 'stop', `--mode=${mode}`)

  run('initdb', '--username=postgres', '--auth=trust', '--encoding=UTF8', '--no-locale', '--no-sync')
  start()
  return {
    url: `postgresql://postgres@localhost/postgres?host=${folder}`,
    data: join(folder, 'data'),
    start,
    stop,
    remove() {
      if (existsSync(join(folder, 'data/postmaster.pid'))) stop('immediate')
      rmSync(folder, { recursive: true })
    },
  }
}

/** Vitest's global setup: one server for all tests, where PostgreSQL is installed. */
export default function startPostgres() {
  if (!canRunPostgres || process.env.TEST_DATABASE_URL) return
  const { url, remove } = ownPostgres()
  process.env.TEST_DATABASE_URL = url
  return () => {
    delete process.env.TEST_DATABASE_URL
    remove()
  }
}

export const hasPostgres = Boolean(process.env.TEST_DATABASE_URL)

export async function query(url: string, sql: string, values?: unknown[]) {
  const client = new Client(url)
  await client.connect()
  return client
    .query(sql, values)
    .then(({ rows }) => rows)
    .finally(() => client.end())
}

export async function createDatabase(options = '') {
  const url = new URL(process.env.TEST_DATABASE_URL!)
  const name = `test_${randomUUID().replaceAll('-', '')}`
  await query(url.href, `CREATE DATABASE ${name} ${options}`)
  url.pathname = name
  return url.href
}
