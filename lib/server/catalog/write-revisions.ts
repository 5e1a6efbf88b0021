import type { LedgerEntry } from '@/lib/ledger/entry'
import { digestOf } from '@/lib/model/digest'
import type { Revision, SchemaVersion } from '../database/generated/client'
import { insertRows } from '../database/insert-rows'
import type { Write } from '../ledger/transact'
import { pacer } from '../pace'
import type { PlannedRevision } from './plan-revisions'
import { assignSchemaIds } from './schema-ids'
import type { Snapshot } from './store'

/** On whose word a change is published. */
export type Grounds = Omit<NonNullable<LedgerEntry['publication']>, 'policyDigest'>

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
    const published = schema && { version: schema.version, digest: schema.textDigest }
    const ledgerIndex = record({ action, subject: key, digest, publication, schema: published })
    revisions.push({ ledgerIndex, key, digest, removed, publicationNumber: number })
    await pace()
    if (!schema) continue
    const { context, subject, version, references, supersededAt = null, withdrawn = false } = schema
    versions.push({
      context,
      subject,
      version,
      references,
      supersededAt,
      withdrawn,
      digest,
      ledgerIndex,
      schemaId: ids.get(schema) ?? 0,
    })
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
