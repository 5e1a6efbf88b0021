import { parseArgs } from 'node:util'
import { resetPassword } from '@/lib/server/accounts/reset-password'
import { openDatabase } from '@/lib/server/database/database'
import { openVault } from '@/lib/server/vault'
import { JSON_OPTION, print } from './output'
import { asFailure, DATA_OPTION, existingStorage } from './storage'
import { UsageError } from './usage-error'

async function reset(email: string, data: string | undefined): Promise<string> {
  const { config, folder } = existingStorage(data)
  const { db, lineage, close } = await openDatabase(config.databaseUrl, folder)
  return resetPassword({ db, lineage, vault: openVault(config, folder) }, email).finally(close)
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    options: { ...JSON_OPTION, ...DATA_OPTION },
    allowPositionals: true,
  })
  const [email, ...rest] = positionals
  if (!email || rest.length > 0) throw new UsageError("Give one account's email address.")
  const password = await reset(email, values.data).catch(asFailure)
  print(values.json, { password }, () => [
    `Sign in as ${email} with this password, and change it in Settings:\n${password}`,
  ])
  return 0
}
