import type { LedgerEntry } from '@/lib/ledger/entry'
import { digestOf } from '@/lib/model/digest'
import type { Edit } from '@/lib/model/edit'
import type { Context } from '../context'
import { transact, type Write } from '../ledger/transact'
import { Refusal } from '../refusal'
import type { PlannedRevision } from './plan-revisions'
import { assignSchemaIds } from './schema-ids'
import type { Snapshot } from './store'

/** On whose word a change is published. */
export type Grounds = Omit<NonNullable<LedgerEntry['publication']>, 'policyDigest'>

export interface Commit<Result> {
  edits: readonly Edit[]
  /** Runs under the lock, on an unchanged catalog. It refuses by throwing. */
  authorise(write: Write): Promise<Grounds> | Grounds
  /** What else belongs in the same transaction. `publication` is absent where nothing changed. */
  finish(write: Write, publication: number | undefined): Promise<Result> | Result
}

const MOST_ATTEMPTS = 50

class CatalogMoved extends Error {}

async function writeRevisions(
  write: Write,
  { catalog, version }: Snapshot,
  revisions: PlannedRevision[],
  grounds: Grounds,
): Promise<number> {
  const { tx, at, actorId, record } = write
  const number = version + 1
  const [policy] = catalog.all('Policy')
  const publication = { ...grounds, policyDigest: policy ? digestOf(policy) : null }
  const recorded = revisions.map((revision) => {
    const { key, digest, removed, schema } = revision
    const action = removed ? 'resource.removed' : 'resource.published'
    const published = schema && { version: schema.version, digest: schema.textDigest }
    return { ...revision, ledgerIndex: record({ action, subject: key, digest, publication, schema: published }) }
  })

  await tx.publication.createMany({ data: { number, at, actorId, mode: grounds.mode, approverIds: grounds.approvers } })
  await tx.content.createMany({ data: revisions.map(({ digest, body }) => ({ digest, body })), skipDuplicates: true })
  await tx.revision.createMany({
    data: recorded.map(({ ledgerIndex, key, digest, removed }) => ({
      ledgerIndex,
      key,
      digest,
      removed,
      publicationNumber: number,
    })),
  })
  const versions = recorded.flatMap(({ schema, digest, ledgerIndex }) =>
    schema ? { ...schema, digest, ledgerIndex } : [],
  )
  if (versions.length > 0) {
    const ids = await assignSchemaIds(tx, versions)
    await tx.schemaVersion.createMany({
      data: versions.map((claim) => {
        const { fingerprint, textDigest, id, guid, ...row } = claim
        return { ...row, schemaId: ids.get(claim) ?? 0 }
      }),
    })
  }
  await tx.head.updateMany({ data: { catalogVersion: number } })
  return number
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
  const attempt = async (snapshot: Snapshot): Promise<Result> => {
    const { edits, authorise, finish } = await prepare(snapshot)
    const revisions = await context.engine.run('planRevisions', edits)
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
