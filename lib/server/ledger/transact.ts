import { type Checkpoint, signCheckpoint } from '@/lib/ledger/checkpoint'
import { entryHash, type LedgerEntry } from '@/lib/ledger/entry'
import { append, type Tree } from '@/lib/ledger/merkle'
import { canonicalJson } from '@/lib/model/digest'
import type { Context } from '../context'
import type { Queries } from '../database/database'
import type { LedgerEntry as LedgerRow } from '../database/generated/client'
import { insertRows } from '../database/insert-rows'
import { Turns } from '../turns'
import { currentSigner } from './signer'

export type Happening = Omit<LedgerEntry, 'index' | 'previous' | 'at' | 'actor'>

/** A transaction that holds the head's lock. Inside it, query through `tx` alone: the embedded database has one connection. */
export interface Write {
  tx: Queries
  at: Date
  actorId: string | null
  /** A publication raises it. */
  catalogVersion: number
  /** Appends to the ledger, and returns the entry's index. */
  record(happening: Happening): number
}

/** All that a write needs, so that one can be made without a running instance. */
export type Storage = Pick<Context, 'db' | 'vault' | 'lineage'>

// Writes wait here and not at the lock, where each would hold a connection that a reader needs.
const writes = new Turns(1)

/** Every write goes through here, one at a time across all replicas. It happens with its ledger entries, or not at all. */
export async function transact<Result>(
  context: Storage & Partial<Pick<Context, 'tokens'>>,
  actorId: string | null,
  work: (write: Write) => Promise<Result>,
): Promise<Result> {
  const rows: LedgerRow[] = []
  const { result, ...position } = await writes.run(() =>
    context.db.$transaction(async (tx) => {
      const head = await context.lineage.head(tx, 'FOR UPDATE')
      const at = new Date()
      let tree: Tree = { size: head.ledgerSize, frontier: head.frontier }
      let previous = head.lastLeaf

      const record = (happening: Happening): number => {
        const entry: LedgerEntry = { ...happening, index: tree.size, previous, at: at.toISOString(), actor: actorId }
        previous = entryHash(entry)
        const grown = append(tree, previous)
        tree = grown.tree
        const { index, action, subject } = entry
        rows.push({ index, action, subject, at, actorId, body: canonicalJson(entry), hashes: grown.completed })
        return index
      }
      const write = { tx, at, actorId, catalogVersion: head.catalogVersion, record }
      const result = await work(write)

      if (rows.length > 0) {
        await insertRows(tx, { LedgerEntry: rows })
        const isKeyNew = rows.some(({ action }) => action === 'key.created')
        const last = head.checkpoint && !isKeyNew ? (JSON.parse(head.checkpoint) as Checkpoint) : undefined
        const checkpoint = signCheckpoint(tree, await currentSigner(tx, context.vault, last?.publicKey))
        await tx.$executeRaw`
          UPDATE "Head" SET "catalogVersion" = ${write.catalogVersion}, "ledgerSize" = ${tree.size},
            frontier = ${tree.frontier}, "lastLeaf" = ${previous}, checkpoint = ${JSON.stringify(checkpoint)}`
      }
      return { result, catalogVersion: write.catalogVersion, ledgerSize: tree.size, lastLeaf: previous }
    }),
  )
  context.lineage.saw(position)
  if (rows.some(({ action }) => /^(token|user)\./.test(action))) await context.tokens?.refresh()
  return result
}
