import { accessSync, constants, openAsBlob, readFileSync, statSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { API_ROOT, BACKUP_PATH, SECRET_HEADER } from '@/lib/api/v1/protocol'
import { sendOrFail } from '@/lib/client/api-client'
import { counted } from '@/lib/model/prose'
import { restoreBackup, type Restored } from '@/lib/server/backup/restore-backup'
import { readConfig } from '@/lib/server/config'
import { openPool } from '@/lib/server/database/pool'
import { openVault, Vault } from '@/lib/server/vault'
import { serverAccess } from './connect'
import { JSON_OPTION, print } from './output'
import { asFailure, DATA_OPTION, dataFolder } from './storage'
import { UsageError } from './usage-error'

const OPTIONS = { ...JSON_OPTION, ...DATA_OPTION, 'secret-file': { type: 'string' } } as const

async function upload(path: string, secret = process.env.EVSEAL_SECRET): Promise<Restored> {
  const access = serverAccess()
  const headers = { ...access.headers, [SECRET_HEADER]: Buffer.from(secret ?? '').toString('base64url') }
  const init = { method: 'PUT', headers, body: await openAsBlob(path), redirect: 'error' } as const
  return (await sendOrFail(access, new Request(access.origin + API_ROOT + BACKUP_PATH, init))).json()
}

async function load(path: string, secret: string | undefined, folder: string): Promise<Restored> {
  const config = readConfig(process.env)
  const { pool, close } = await openPool(config.databaseUrl, folder, (opened) => opened.query('SELECT'))
  const to = openVault(config, folder)
  return restoreBackup(pool, { path, from: secret ? new Vault(secret) : to, to }).finally(close)
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true })
  const [file, ...rest] = positionals
  if (!file || rest.length > 0) throw new UsageError('Give one backup to restore.')
  let secret: string | undefined
  try {
    accessSync(file, constants.R_OK)
    secret = values['secret-file'] && readFileSync(values['secret-file'], 'utf8').trim()
  } catch (error) {
    throw new UsageError(`Nothing was restored: ${(error as Error).message}`)
  }
  if (statSync(file).isDirectory())
    throw new UsageError(`${file} is a folder. Give the file that "evseal backup" wrote.`)
  if (values['secret-file'] && !secret) throw new UsageError(`${values['secret-file']} is empty, and holds no secret.`)
  const isRemote = process.env.EVSEAL_URL && !process.env.DATABASE_URL && values.data === undefined
  const restored = await (isRemote
    ? upload(file, secret)
    : load(file, secret, dataFolder(values.data)).catch(asFailure))
  print(values.json, restored, () => [
    `Restored the backup of ${restored.takenAt}, with ${counted(restored.ledgerSize, 'ledger entry', 'ledger entries')}. Its users and tokens work again.`,
  ])
  return 0
}
