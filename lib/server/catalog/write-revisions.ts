import type { LedgerEntry, VersionTerms } from '@/lib/ledger/entry'
import { digestOf } from '@/lib/model/digest'
import type { Revision, SchemaVersion } from '../database/generated/client'
import { insertRows } from '../database/insert-rows'
import type { Write } from '../ledger/transact'
import { pacer } from '../pace'
import type { PlannedRevision } from './plan-revisions'
import { assignSchemaIds, type KnownId } from './schema-ids'
import type { Snapshot } from './store'

/** On whose word a change is published. */
export type Grounds = Omit<NonNullable<LedgerEntry['publication']>, 'policyDigest'>

function versionOf(
  planned: NonNullable<PlannedRevision['schema']>,
  { id, guid }: KnownId,
  at: Date,
): { row: Omit<SchemaVersion, 'digest' | 'ledgerIndex'>; recorded: LedgerEntry['schema'] } {
  const { context, subject, version, textDigest, says, references, supersededAt = null, withdrawn = false } = planned
  const terms: VersionTerms = { ...says, id, guid, references, publishedAt: at.toISOString(), supersededAt, withdrawn }
  return {
    row: { context, subject, version, schemaId: id, references, supersededAt, withdrawn },
    recorded: { version, digest: textDigest, terms: digestOf(terms) },
  }
}

/** Returns the number of the publication. */
export async function writeRevisions(
  write: Write,
  { catalog }: Snapshot,
  planned: PlannedRevision[],
  grounds: Grounds,
): Promise<number> {
  const { tx, at, actorId, record } = write
  const number = ++write.catalogVersion
  const [policy] = catalog.all('Policy')
  const publication = { ...grounds, policyDigest: policy ? digestOf(policy) : null }
  const { ids, fresh } = await assignSchemaIds(
    tx,
    planned.flatMap(({ schema }) => schema ?? []),
  )

  const revisions: Revision[] = []
  const versions: SchemaVersion[] = []
  const pace = pacer()
  for (const { key, digest, removed, schema } of planned) {
    const action = removed ? 'resource.removed' : 'resource.published'
    const made = schema && versionOf(schema, ids.get(schema) as KnownId, at)
    const ledgerIndex = record({ action, subject: key, digest, publication, schema: made?.recorded })
    revisions.push({ ledgerIndex, key, digest, removed, publicationNumber: number })
    if (made) versions.push({ ...made.row, digest, ledgerIndex })
    await pace()
  }

  await insertRows(tx, {
    Publication: [{ number, at, actorId, mode: grounds.mode, approverIds: grounds.approvers }],
    Content: planned.map(({ digest, body }) => ({ digest, body })),
    Revision: revisions,
    SchemaId: fresh,
    SchemaVersion: versions,
  })
  return number
}
