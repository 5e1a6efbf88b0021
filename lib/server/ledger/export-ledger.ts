import * as z from 'zod'
import { type LedgerExport, ledgerExport } from '@/lib/ledger/documents'
import type { LedgerEntry } from '@/lib/ledger/entry'
import { loadContents } from '../catalog/load-contents'
import type { Queries } from '../database/database'
import { defineUseCase } from '../use-case'
import { signedHead } from './get-checkpoint'

const ENTRIES_A_QUERY = 2000

async function entriesBelow(db: Queries, size: number): Promise<LedgerEntry[]> {
  const entries: LedgerEntry[] = []
  for (let start = 0; start < size; start += ENTRIES_A_QUERY) {
    const where = { index: { gte: start, lt: Math.min(start + ENTRIES_A_QUERY, size) } }
    const rows = await db.ledgerEntry.findMany({ where, orderBy: { index: 'asc' }, select: { body: true } })
    for (const { body } of rows) entries.push(JSON.parse(body) as LedgerEntry)
  }
  return entries
}

export const exportLedger = defineUseCase({
  summary: 'The whole ledger with the stored catalog, for `evseal verify`',
  permission: 'read',
  input: z.strictObject({}),
  output: ledgerExport,
  async run(_, { db }): Promise<LedgerExport> {
    const { checkpoint, keys, catalogVersion } = await signedHead(db)
    // From the database and not from memory, since the database is what is being checked.
    const { entries, versions } = await loadContents(db, 0, catalogVersion)
    return {
      format: 'evseal-ledger',
      formatVersion: 1,
      checkpoint,
      keys,
      entries: await entriesBelow(db, checkpoint.size),
      resources: entries.filter(({ removed }) => !removed).map(({ resource }) => resource),
      schemaVersions: [...versions].flatMap(([name, held]) =>
        held.map(({ version, text }) => ({ name, version, text })),
      ),
    }
  },
})
