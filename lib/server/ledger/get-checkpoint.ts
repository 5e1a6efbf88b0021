import * as z from 'zod'
import { type Checkpoint, checkpoint, type LedgerKey, ledgerKey } from '@/lib/ledger/checkpoint'
import type { Queries } from '../database/database'
import { defineUseCase } from '../use-case'

/** Rows of the ledger and the catalog never change, so what is read up to this head is consistent with it. */
export async function signedHead(db: Queries): Promise<{ checkpoint: Checkpoint; keys: LedgerKey[] }> {
  const head = await db.head.findFirstOrThrow()
  const keys = await db.signingKey.findMany({
    orderBy: { position: 'asc' },
    select: { publicKey: true, endorsement: true },
  })
  return { checkpoint: JSON.parse(head.checkpoint ?? '') as Checkpoint, keys }
}

export const getCheckpoint = defineUseCase({
  summary: 'The latest signed checkpoint, and the chain of public keys',
  permission: 'read',
  input: z.strictObject({}),
  output: z.object({ checkpoint, keys: z.array(ledgerKey) }),
  run: (_, { db }) => signedHead(db),
})
