import * as z from 'zod'
import { type LedgerExport, ledgerExport } from '@/lib/ledger/documents'
import type { LedgerEntry } from '@/lib/ledger/entry'
import { loadContents } from '../catalog/load-contents'
import { defineUseCase } from '../use-case'
import { signedHead } from './get-checkpoint'

export const exportLedger = defineUseCase({
  summary: 'The whole ledger with the stored catalog, for `evseal verify`',
  permission: 'read',
  input: z.strictObject({}),
  output: ledgerExport,
  async run(_, { db }): Promise<LedgerExport> {
    const { checkpoint, keys, catalogVersion } = await signedHead(db)
    const rows = await db.ledgerEntry.findMany({
      where: { index: { lt: checkpoint.size } },
      orderBy: { index: 'asc' },
      select: { body: true },
    })
    // From the database and not from memory, since the database is what is being checked.
    const { entries, versions } = await loadContents(db, 0, catalogVersion)
    return {
      format: 'evseal-ledger',
      formatVersion: 1,
      checkpoint,
      keys,
      entries: rows.map(({ body }) => JSON.parse(body) as LedgerEntry),
      resources: entries.filter(({ removed }) => !removed).map(({ resource }) => resource),
      schemaVersions: [...versions].flatMap(([name, held]) =>
        held.map(({ version, text }) => ({ name, version, text })),
      ),
    }
  },
})
