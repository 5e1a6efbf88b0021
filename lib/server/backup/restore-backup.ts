import { createReadStream } from 'node:fs'
import { createInterface } from 'node:readline'
import { pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { DatabaseError, type Pool, type PoolClient } from 'pg'
import { appliedMigrations, applyMigrations, checkKnown, inTransaction, tablesOf } from '../database/migrate'
import { Refusal } from '../refusal'
import type { Vault } from '../vault'
import { backupHeader, marker } from './backup-format'

export interface Restoring {
  path: string
  /** Under the secret of the instance that was backed up. */
  from: Vault
  to: Vault
  /** For a running instance, whether it is the demo. */
  isDemo?: boolean
}

export interface Restored {
  takenAt: string
  ledgerSize: number
}

const CHARACTERS_A_STATEMENT = 512 * 1024

function damaged(why: string): Refusal {
  return new Refusal('invalid', `This is not a whole evseal backup, so nothing was restored: ${why}`)
}

/** Replacing a catalog would lose what was acknowledged, and give its ids to other schemas. */
async function clearTarget(client: PoolClient): Promise<void> {
  await applyMigrations(client)
  await client.query('LOCK TABLE "Head"')
  if ((await client.query('SELECT FROM "Head" WHERE "catalogVersion" > 0')).rowCount)
    throw new Refusal(
      'conflict',
      'This instance already has a catalog, which a restore never replaces. Restore into a new one.',
    )
  const tables = tablesOf(await appliedMigrations(client)).map((table) => `"${table}"`)
  await client.query(`DROP TABLE ${tables.join(', ')}; DELETE FROM evseal_migrations`)
}

async function loadRows(client: PoolClient, lines: AsyncIterable<string>, tables: string[]): Promise<void> {
  let table: string | undefined
  let rows: string[] = []
  let size = 0
  let hasEnded = false
  for await (const line of lines) {
    const isMarker = line.startsWith('[')
    if (!isMarker) rows.push(line)
    size += line.length
    if (rows.length > 0 && (isMarker || size > CHARACTERS_A_STATEMENT)) {
      if (!table) throw damaged('it has rows outside any table.')
      await client.query(`INSERT INTO "${table}" SELECT * FROM json_populate_recordset(NULL::"${table}", $1)`, [
        `[${rows}]`,
      ])
      ;[rows, size] = [[], 0]
    }
    const [kind, name] = isMarker ? marker.parse(JSON.parse(line)) : ['row', table]
    table = tables.find((known) => known === name)
    hasEnded = kind === 'end'
  }
  if (!hasEnded) throw damaged('it ends early.')
}

async function columnsLike(
  client: PoolClient,
  tables: string[],
  condition: string,
): Promise<{ table: string; column: string }[]> {
  const query = `SELECT table_name AS "table", column_name AS "column" FROM information_schema.columns
    WHERE table_schema = current_schema() AND table_name = ANY($1) AND ${condition}`
  return (await client.query<{ table: string; column: string }>(query, [tables])).rows
}

async function continueSequences(client: PoolClient, tables: string[]): Promise<void> {
  for (const { table, column } of await columnsLike(client, tables, `column_default LIKE 'nextval%'`)) {
    await client.query(
      `SELECT setval(pg_get_serial_sequence('"${table}"', '${column}'), max("${column}")) FROM "${table}"`,
    )
  }
}

/** Whatever is encrypted lies in a column whose name says so. */
async function reseal(client: PoolClient, tables: string[], { from, to }: Restoring): Promise<void> {
  for (const { table, column } of await columnsLike(client, tables, `column_name LIKE 'sealed%'`)) {
    const { rows } = await client.query<{ sealed: string }>(
      `SELECT "${column}" AS sealed FROM "${table}" WHERE "${column}" <> ''`,
    )
    for (const { sealed } of rows) {
      await client.query(`UPDATE "${table}" SET "${column}" = $1 WHERE "${column}" = $2`, [
        to.seal(from.unseal(sealed)),
        sealed,
      ])
    }
  }
}

async function* linesOf(path: string): AsyncGenerator<string> {
  yield* createInterface({
    input: pipeline(createReadStream(path), createGunzip(), () => undefined),
    crlfDelay: Infinity,
  })
}

async function restore(client: PoolClient, restoring: Restoring): Promise<Restored> {
  const lines = linesOf(restoring.path)
  const { migrations, takenAt } = backupHeader.parse(JSON.parse((await lines.next()).value ?? ''))
  checkKnown(migrations, 'backup')
  await clearTarget(client)
  await applyMigrations(client, migrations)
  const tables = tablesOf(migrations)
  await loadRows(client, lines, tables)
  await continueSequences(client, tables)
  await reseal(client, tables, restoring).catch((error) => {
    const message =
      "The backup was made under another secret. Give that instance's with --secret-file or EVSEAL_SECRET."
    throw error instanceof Refusal ? new Refusal('conflict', message) : error
  })
  await applyMigrations(client)

  const [head] = (await client.query<{ ledgerSize: number; isDemo: boolean }>('SELECT * FROM "Head"')).rows
  if (!head) throw damaged('it has no ledger.')
  if (head.isDemo !== (restoring.isDemo ?? head.isDemo))
    throw new Refusal('conflict', "A demo's backup, in which anyone can sign in, is restored only with --data.")
  return { takenAt, ledgerSize: head.ledgerSize }
}

/** What gzip, JSON and the tables' own constraints find wrong. Anything else is no fault of the file. */
function isOfTheFile(error: NodeJS.ErrnoException): boolean {
  const isOfData = error instanceof DatabaseError && /^2[23]/.test(error.code ?? '')
  return isOfData || ['SyntaxError', 'ZodError'].includes(error.name) || !!error.code?.startsWith('Z_')
}

/** Whole or not at all, into a database that has no catalog yet. Its users and tokens are replaced too. */
export function restoreBackup(pool: Pool, restoring: Restoring): Promise<Restored> {
  return inTransaction(pool, (client) => restore(client, restoring)).catch((error: Error) => {
    if (!isOfTheFile(error)) throw error
    const isForeign = error.name === 'ZodError' || error.message === 'incorrect header check'
    throw damaged(
      isForeign ? 'it has another format. Give the file as it was written, still gzipped.' : `${error.message}.`,
    )
  })
}
