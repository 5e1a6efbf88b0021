import type { Edit } from '@/lib/model/edit'
import type { Context } from '../context'
import { transact, type Write } from '../ledger/transact'
import { Refusal } from '../refusal'
import type { Snapshot } from './store'
import { type Grounds, writeRevisions } from './write-revisions'

export interface Commit<Result> {
  edits: readonly Edit[]
  /** Runs under the lock, on an unchanged catalog. It refuses by throwing. */
  authorise(write: Write): Promise<Grounds> | Grounds
  /** What else belongs in the same transaction. `publication` is absent where nothing changed. */
  finish(write: Write, publication: number | undefined): Promise<Result> | Result
}

const MOST_ATTEMPTS = 50

class CatalogMoved extends Error {}

/**
 * The one way in which the catalog changes. `prepare` does the slow work on a snapshot; the transaction then checks that
 * the catalog is still that snapshot, and otherwise all starts again.
 */
export async function commit<Result>(
  context: Context,
  actorId: string | null,
  prepare: (snapshot: Snapshot) => Promise<Commit<Result>> | Commit<Result>,
): Promise<Result> {
  const attempt = async (snapshot: Snapshot): Promise<Result> => {
    const { edits, authorise, finish } = await prepare(snapshot)
    const revisions = edits.length > 0 ? await context.engine.run('planRevisions', edits) : []
    const result = await transact(context, actorId, async (write) => {
      if (write.catalogVersion !== snapshot.version) throw new CatalogMoved()
      const grounds = await authorise(write)
      return finish(write, revisions.length > 0 ? await writeRevisions(write, snapshot, revisions, grounds) : undefined)
    })
    // The registry reads memory alone, so the change has to be there before it is acknowledged.
    if (revisions.length > 0) await context.store.advanceTo(snapshot.version + 1)
    return result
  }

  for (let attempts = 0; attempts < MOST_ATTEMPTS; attempts++) {
    try {
      return await context.store.inTurn(attempt)
    } catch (error) {
      if (!(error instanceof CatalogMoved)) throw error
    }
  }
  throw new Refusal(
    'unavailable',
    'The catalog kept changing while this was being checked. Nothing was written; try again.',
  )
}
