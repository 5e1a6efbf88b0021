import { createWriteStream, statSync } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { parseArgs } from 'node:util'
import { BACKUP_PATH } from '@/lib/api/v1/protocol'
import { SECRET_NOTE } from '@/lib/server/backup/backup-format'
import { writeBackup } from '@/lib/server/backup/write-backup'
import { openPool } from '@/lib/server/database/pool'
import { download } from './connect'
import { JSON_OPTION, print } from './output'
import { replaceFile } from './replace-file'
import { asFailure, DATA_OPTION, existingStorage } from './storage'
import { UsageError } from './usage-error'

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
  await replaceFile(file, (partial) =>
    process.env.EVSEAL_URL && values.data === undefined
      ? pipeline(download(BACKUP_PATH), createWriteStream(partial, { mode: 0o600, flush: true }))
      : dump(partial, values.data),
  ).catch(asFailure)
  const { size: bytes } = statSync(file)
  print(values.json, { file, bytes, note: SECRET_NOTE }, () => [`Wrote ${file}. ${SECRET_NOTE}`])
  return 0
}
