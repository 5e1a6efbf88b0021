import { createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { createGzip } from 'node:zlib'
import type { Pool, PoolClient } from 'pg'
import { appliedMigrations, checkKnown, inTransaction, tablesOf } from '../database/migrate'
import { type BackupHeader, type Marker, SECRET_NOTE } from './backup-format'

const ROWS_A_FETCH = 200

const lineOf = (value: BackupHeader | Marker): string => `${JSON.stringify(value)}\n`

/** Each after those that it refers to. Sessions are left out, so that a restore brings back none that has ended. */
async function tablesInOrder(client: PoolClient, migrations: string[]): Promise<string[]> {
  const { rows: links } = await client.query<{ from: string; to: string }>(`
    SELECT (SELECT relname FROM pg_class WHERE oid = conrelid) AS "from", (SELECT relname FROM pg_class WHERE oid = confrelid) AS "to"
    FROM pg_constraint WHERE contype = 'f' AND conrelid <> confrelid AND pg_table_is_visible(conrelid)`)
  const ordered = new Set<string>()
  const visit = (table: string): void => {
    for (const { to } of links.filter(({ from }) => from === table)) visit(to)
    ordered.add(table)
  }
  tablesOf(migrations).forEach(visit)
  return [...ordered].filter((table) => table !== 'Session')
}

async function* textOf(client: PoolClient): AsyncGenerator<string> {
  const migrations = await appliedMigrations(client)
  checkKnown(migrations, 'database')
  yield lineOf({ format: 'evseal-backup', migrations, takenAt: new Date().toISOString(), note: SECRET_NOTE })
  for (const table of await tablesInOrder(client, migrations)) {
    yield lineOf(['table', table])
    await client.query(`DECLARE dump NO SCROLL CURSOR FOR SELECT row_to_json(t)::text AS line FROM "${table}" t`)
    for (let count = ROWS_A_FETCH; count === ROWS_A_FETCH;) {
      const { rows } = await client.query<{ line: string }>(`FETCH ${ROWS_A_FETCH} FROM dump`)
      yield rows.map(({ line }) => `${line}\n`).join('')
      count = rows.length
    }
    await client.query('CLOSE dump')
  }
  yield lineOf(['end'])
}

/** All of it is from one instant, whatever is written meanwhile. It holds password hashes, so the file is private. */
export async function writeBackup(pool: Pool, path: string): Promise<void> {
  const dump = (client: PoolClient): Promise<void> =>
    pipeline(
      textOf(client),
      createGzip({ level: 3, chunkSize: 256 * 1024 }),
      createWriteStream(path, { mode: 0o600, flags: 'wx', flush: true }),
    )
  await inTransaction(pool, dump, 'ISOLATION LEVEL REPEATABLE READ READ ONLY')
}
