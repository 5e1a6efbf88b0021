import * as z from 'zod'
import { type Receipt, receipt } from '@/lib/ledger/documents'
import type { LedgerEntry } from '@/lib/ledger/entry'
import { proofPlan, rootOf } from '@/lib/ledger/merkle'
import { found } from '../refusal'
import { defineUseCase } from '../use-case'
import { rowNumber } from '../views/inputs'
import { signedHead } from './get-checkpoint'

export const getReceipt = defineUseCase({
  summary: 'The signed receipt of a published revision, by its index in the ledger',
  permission: 'read',
  input: z.strictObject({ index: rowNumber }),
  output: receipt,
  async run({ index }, { db }): Promise<Receipt> {
    const revision = await db.revision.findUnique({
      where: { ledgerIndex: index, removed: false },
      include: { content: true },
    })
    const { content } = found(revision, `published revision at entry ${index}`)
    const { checkpoint, keys } = await signedHead(db)
    const plan = proofPlan(index, checkpoint.size)
    const rows = await db.ledgerEntry.findMany({
      where: { index: { in: [index, ...plan.flat().map(({ last }) => last)] } },
    })
    const stored = new Map(rows.map((row) => [row.index, row]))
    return {
      format: 'evseal-receipt',
      formatVersion: 1,
      entry: JSON.parse(stored.get(index)?.body ?? '') as LedgerEntry,
      resource: JSON.parse(content.body) as Receipt['resource'],
      proof: plan.map((run) => rootOf(run.map(({ level, last }) => stored.get(last)?.hashes[level] ?? ''))),
      checkpoint,
      keys,
    }
  },
})
