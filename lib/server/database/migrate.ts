import { readdirSync, readFileSync } from 'node:fs'
import type { Pool, PoolClient } from 'pg'
import { packagePath } from '../paths'
import { Refusal } from '../refusal'

const MIGRATION_LOCK = 0x65767365

export async function inTransaction<Result>(
  pool: Pool,
  work: (client: PoolClient) => Promise<Result>,
  mode = '',
): Promise<Result> {
  const client = await pool.connect()
  try {
    await client.query(`BEGIN ${mode}`)
    const result = await work(client)
    await client.query('COMMIT')
    return result
  } catch (error) {
    // It fails only where the connection is gone, and the first error says why.
    await client.query('ROLLBACK').catch(() => undefined)
    throw error
  } finally {
    client.release()
  }
}

function knownMigrations(): string[] {
  return readdirSync(packagePath('prisma/migrations'))
    .filter((name) => /^\d/.test(name))
    .sort()
}

function sqlOf(migration: string): string {
  return readFileSync(packagePath('prisma/migrations', migration, 'migration.sql'), 'utf8')
}

/** `what` is "database" or "backup". */
export function checkKnown(migrations: readonly string[], what: string): void {
  const known = knownMigrations()
  const unknown = migrations.find((name) => !known.includes(name))
  if (unknown)
    throw new Refusal('conflict', `A newer evseal wrote this ${what} (migration ${unknown}). Upgrade evseal.`)
}

export async function appliedMigrations(client: PoolClient): Promise<string[]> {
  const { rows } = await client.query<{ name: string }>('SELECT name FROM evseal_migrations ORDER BY name')
  return rows.map(({ name }) => name)
}

/** The database may hold other programs' tables too. */
export function tablesOf(migrations: readonly string[]): string[] {
  return migrations.flatMap((name) =>
    Array.from(sqlOf(name).matchAll(/^CREATE TABLE "(\w+)"/gm), ([, table = '']) => table),
  )
}

/** SQL_ASCII stores whatever bytes it is given. */
async function checkEncoding(client: PoolClient): Promise<void> {
  const encoding = (await client.query<{ server_encoding: string }>('SHOW server_encoding')).rows[0]?.server_encoding
  if (encoding === 'UTF8' || encoding === 'SQL_ASCII') return
  const message = `The database's encoding is ${encoding}, which cannot hold every text. Create it with ENCODING 'UTF8'.`
  throw new Refusal('invalid', message)
}

/** Inside a transaction, it applies those that are pending. Replicas that start together take turns. */
export async function applyMigrations(
  client: PoolClient,
  wanted: readonly string[] = knownMigrations(),
): Promise<void> {
  await client.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK])
  await client.query('CREATE TABLE IF NOT EXISTS evseal_migrations (name text PRIMARY KEY)')
  const applied = await appliedMigrations(client)
  checkKnown(applied, 'database')
  if (applied.length === 0) await checkEncoding(client)
  for (const name of wanted.filter((candidate) => !applied.includes(candidate))) {
    await client.query(sqlOf(name))
    await client.query('INSERT INTO evseal_migrations VALUES ($1)', [name])
  }
}
