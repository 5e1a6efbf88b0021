import { randomUUID } from 'node:crypto'
import { createWriteStream, renameSync, rmSync, statSync } from 'node:fs'
import { Writable } from 'node:stream'
import { parseArgs } from 'node:util'
import { API_ROOT, BACKUP_PATH } from '@/lib/api/v1/protocol'
import { sendOrFail } from '@/lib/client/api-client'
import { SECRET_NOTE } from '@/lib/server/backup/backup-format'
import { writeBackup } from '@/lib/server/backup/write-backup'
import { openPool } from '@/lib/server/database/pool'
import { serverAccess } from './connect'
import { JSON_OPTION, print } from './output'
import { asFailure, DATA_OPTION, existingStorage } from './storage'
import { UsageError } from './usage-error'

async function download(path: string): Promise<void> {
  const access = serverAccess()
  const { body } = await sendOrFail(
    access,
    new Request(access.origin + API_ROOT + BACKUP_PATH, { headers: access.headers }),
  )
  await body?.pipeTo(Writable.toWeb(createWriteStream(path, { mode: 0o600, flush: true })))
}

/** It migrates nothing, so that a new release can back up an old one's data before the upgrade. */
async function dump(path: string, data: string | undefined): Promise<void> {
  const { config, folder } = existingStorage(data)
  const { pool, close } = await openPool(config.databaseUrl, folder, (opened) => opened.query('SELECT'))
  try {
    const { rowCount } = await pool.query("SELECT WHERE to_regclass('evseal_migrations') IS NOT NULL")
    if (!rowCount) throw new UsageError('This database holds no evseal. Check DATABASE_URL, or --data.')
    await writeBackup(pool, path)
  } finally {
    await close()
  }
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    options: { ...JSON_OPTION, ...DATA_OPTION },
    allowPositionals: true,
  })
  const [file, ...rest] = positionals
  if (!file || rest.length > 0) throw new UsageError('Give one file to write to.')
  // Last night's backup stays until tonight's is whole.
  const partial = `${file}.${randomUUID()}.partial`
  try {
    await (process.env.EVSEAL_URL && values.data === undefined ? download(partial) : dump(partial, values.data))
    renameSync(partial, file)
  } catch (error) {
    const isOfTransfer = error instanceof TypeError || (error as NodeJS.ErrnoException).syscall
    if (isOfTransfer)
      throw new UsageError(`${file} was not written: ${(error as Error).message.replace(partial, file)}`)
    asFailure(error)
  } finally {
    rmSync(partial, { force: true })
  }
  const { size: bytes } = statSync(file)
  print(values.json, { file, bytes, note: SECRET_NOTE }, () => [`Wrote ${file}. ${SECRET_NOTE}`])
  return 0
}
