import { readdirSync, readFileSync } from 'node:fs'
import type { Pool } from 'pg'
import { packagePath } from '../paths'
import { Refusal } from '../refusal'

const MIGRATION_LOCK = 0x65767365

/** Applies the pending migrations, all or none. Replicas that start together take turns. */
export async function migrate(pool: Pool): Promise<void> {
  const folder = packagePath('prisma/migrations')
  const known = readdirSync(folder)
    .filter((name) => /^\d/.test(name))
    .sort()
  const client = await pool.connect()
  try {
    await client.query('BEGIN')
    await client.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK])
    await client.query('CREATE TABLE IF NOT EXISTS evseal_migrations (name text PRIMARY KEY)')
    const applied = (await client.query<{ name: string }>('SELECT name FROM evseal_migrations')).rows.map(
      ({ name }) => name,
    )
    const unknown = applied.find((name) => !known.includes(name))
    if (unknown)
      throw new Refusal('conflict', `A newer evseal wrote this database (migration ${unknown}). Upgrade evseal.`)

    for (const name of known.filter((candidate) => !applied.includes(candidate))) {
      await client.query(readFileSync(`${folder}/${name}/migration.sql`, 'utf8'))
      await client.query('INSERT INTO evseal_migrations VALUES ($1)', [name])
    }
    await client.query('COMMIT')
  } catch (error) {
    await client.query('ROLLBACK')
    throw error
  } finally {
    client.release()
  }
}
