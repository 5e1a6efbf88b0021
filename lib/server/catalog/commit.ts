import type { Edit } from '@/lib/model/edit'
import type { Context } from '../context'
import { transact, type Write } from '../ledger/transact'
import { Refusal } from '../refusal'
import type { PlannedRevision } from './plan-revisions'
import type { Snapshot } from './store'
import { type Grounds, writeRevisions } from './write-revisions'

/** A task on the engine that makes edits plans their revisions too, which spares them a trip there and back. */
export type Changes = { edits: readonly Edit[] } | { revisions: PlannedRevision[] }

export type Commit<Result> = Changes & {
  /** Runs under the lock, on an unchanged catalog. It refuses by throwing. */
  authorise(write: Write): Promise<Grounds> | Grounds
  /** What else belongs in the same transaction. `publication` is absent where nothing changed. */
  finish(write: Write, publication: number | undefined): Promise<Result> | Result
}

class CatalogMoved extends Error {}

async function revisionsOf({ engine }: Context, changes: Changes): Promise<PlannedRevision[]> {
  if ('revisions' in changes) return changes.revisions
  return changes.edits.length > 0 ? engine.run('planRevisions', changes.edits) : []
}

/**
 * The one way in which the catalog changes. `prepare` does the slow work on a snapshot; the transaction then checks that
 * the catalog is still that snapshot, and otherwise all starts again.
 */
export async function commit<Result>(
  context: Context,
  actorId: string | null,
  prepare: (snapshot: Snapshot) => Promise<Commit<Result>> | Commit<Result>,
): Promise<Result> {
  async function planOn(snapshot: Snapshot): Promise<(write: Write) => Promise<[Result, number]>> {
    const { authorise, finish, ...changes } = await prepare(snapshot)
    const revisions = await revisionsOf(context, changes)
    return async (write) => {
      if (write.catalogVersion !== snapshot.version) throw new CatalogMoved()
      const grounds = await authorise(write)
      const publication = revisions.length > 0 ? await writeRevisions(write, snapshot, revisions, grounds) : undefined
      return [await finish(write, publication), write.catalogVersion]
    }
  }

  // Slow work would lose every race with another replica's stream of quick writes, so its second try holds the lock.
  const underLock = async (write: Write): Promise<[Result, number]> =>
    (await planOn(await context.store.advanceTo(write.catalogVersion)))(write)

  context.pulse.demand()
  return context.store.inTurn(async (snapshot) => {
    const [result, version] = await transact(context, actorId, await planOn(snapshot)).catch((error) => {
      if (!(error instanceof CatalogMoved)) throw error
      // Only a restore moves the embedded database, whose one connection cannot prepare inside a transaction.
      if (!context.config.databaseUrl) throw new Refusal('conflict', 'The catalog was replaced meanwhile. Try again.')
      return transact(context, actorId, underLock)
    })
    // The registry reads memory alone, so the change has to be there before it is acknowledged.
    await context.store.advanceTo(version)
    return result
  })
}
