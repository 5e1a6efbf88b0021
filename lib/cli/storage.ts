// For the commands that open the database themselves.

import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { type Config, readConfig } from '@/lib/server/config'
import { outageMessage } from '@/lib/server/database/outage'
import { Refusal } from '@/lib/server/refusal'
import { UsageError } from './usage-error'

export const DATA_OPTION = { data: { type: 'string' } } as const

export function dataFolder(data: string | undefined): string {
  return resolve(data ?? '.evseal')
}

/** Opening a folder that holds no instance would make one. */
export function existingStorage(data: string | undefined): { config: Config; folder: string } {
  const [config, folder] = [readConfig(process.env), dataFolder(data)]
  if (!config.databaseUrl && !existsSync(join(folder, 'postgres')))
    throw new UsageError(`${folder} holds no evseal. Name its folder with --data, or set DATABASE_URL.`)
  return { config, folder }
}

/** Storage that is in use, or is another instance's, is a refusal. The rest is unusable configuration. */
export function asFailure(error: unknown): never {
  const outage = outageMessage(error)
  if (outage) throw new UsageError(outage)
  if (!(error instanceof Refusal)) throw error
  throw error.code === 'conflict' ? Object.assign(error, { status: 409 }) : new UsageError(error.message)
}
