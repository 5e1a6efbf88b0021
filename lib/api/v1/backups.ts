// A backup is bytes of any size, so these two routes stand beside the table of JSON use cases.
// It passes through a file, so that a slow client never holds the database.

import { createReadStream, createWriteStream } from 'node:fs'
import { mkdtemp, rm, stat } from 'node:fs/promises'
import { once } from 'node:events'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Readable, Writable } from 'node:stream'
import type { Context as Exchange, Hono } from 'hono'
import { identify } from '@/lib/server/accounts/identify'
import { restoreBackup } from '@/lib/server/backup/restore-backup'
import { writeBackup } from '@/lib/server/backup/write-backup'
import type { Context } from '@/lib/server/context'
import { followHead } from '@/lib/server/follow-head'
import { transact } from '@/lib/server/ledger/transact'
import { demand } from '@/lib/server/use-case'
import { Vault } from '@/lib/server/vault'
import { BACKUP_PATH, bearerOf, SECRET_HEADER } from './protocol'

async function withScratchFile<Result>(use: (path: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'evseal-backup-'))
  return use(join(folder, 'backup')).finally(() => rm(folder, { recursive: true, force: true }))
}

export function serveBackups(app: Hono, context: Context): void {
  async function adminOf({ req }: Exchange): Promise<string | null> {
    const caller = await identify(context, { bearer: bearerOf(req.header('authorization')) })
    demand('administer', caller)
    return caller.actor?.id ?? null
  }

  app.get(BACKUP_PATH, async (exchange) => {
    await transact(context, await adminOf(exchange), async ({ record }) =>
      record({ action: 'backup.taken', subject: 'backup' }),
    )
    return withScratchFile(async (path) => {
      await writeBackup(context.pool, path)
      // An open file can still be read once its folder is gone.
      const bytes = createReadStream(path)
      const [{ size }] = await Promise.all([stat(path), once(bytes, 'open')])
      const headers = {
        'content-type': 'application/gzip',
        'content-length': String(size),
        'cache-control': 'no-store',
      }
      return exchange.body(Readable.toWeb(bytes) as ReadableStream, 200, headers)
    })
  })

  app.put(BACKUP_PATH, async (exchange) => {
    await adminOf(exchange)
    const { pool, vault, isDemo } = context
    const secret = exchange.req.header(SECRET_HEADER)
    const from = secret ? new Vault(Buffer.from(secret, 'base64url').toString()) : vault
    const restored = await withScratchFile(async (path) => {
      await (exchange.req.raw.body ?? new Blob().stream()).pipeTo(Writable.toWeb(createWriteStream(path)))
      return restoreBackup(pool, { path, from, to: vault, isDemo })
    })
    await context.tokens.refresh()
    await followHead(context)
    return exchange.json(restored)
  })
}
