import { fingerprintOf } from '@/lib/formats/identity'
import { schemaTextDigest } from '@/lib/ledger/entry'
import type { Catalog } from '@/lib/model/catalog'
import { digestOf } from '@/lib/model/digest'
import type { Edit } from '@/lib/model/edit'
import type { ResourceKey } from '@/lib/model/keys'
import type { Schema } from '@/lib/model/kinds/schema'
import type { Resource } from '@/lib/model/resource'
import type { SchemaVersion } from '@/lib/model/schema-version'
import { splitSubject } from '@/lib/model/subjects'
import { affectedKeys } from '@/lib/rules/scope/scope'
import type { Claim } from './schema-ids'

export interface PlannedRevision {
  key: ResourceKey
  digest: string
  body: string
  removed: boolean
  schema?: Claim &
    Pick<SchemaVersion, 'version' | 'supersededAt' | 'withdrawn'> & {
      subject: string
      textDigest: string
      references: string
      says: Pick<Schema, 'format' | 'draft' | 'metadata' | 'ruleSet'>
    }
}

function planned(key: ResourceKey, resource: Resource, removed = false): PlannedRevision {
  return { key, digest: digestOf(resource), body: JSON.stringify(resource), removed }
}

function plannedVersion(key: ResourceKey, schema: Schema, held: SchemaVersion, isCurrent: boolean): PlannedRevision {
  const { version, format, text, draft, metadata, ruleSet, references, supersededAt, withdrawn, id, guid } = held
  const pinned = references.length > 0 ? references : undefined
  const stored = isCurrent ? schema : { ...schema, format, text, draft, metadata, ruleSet, references: pinned }
  return {
    ...planned(key, stored),
    schema: {
      context: splitSubject(schema.name).context,
      subject: schema.name,
      version,
      textDigest: schemaTextDigest(held),
      references: JSON.stringify(references),
      says: { format: stored.format, draft: stored.draft, metadata: stored.metadata, ruleSet: stored.ruleSet },
      fingerprint: fingerprintOf(held),
      supersededAt,
      withdrawn,
      id,
      guid,
    },
  }
}

/** The revisions that publishing some edits writes: theirs, those of imported history, and those of schemas that follow. */
export function planRevisions(before: Catalog, edits: readonly Edit[]): PlannedRevision[] {
  const after = before.apply(edits)
  const edited = new Set(edits.map(({ key }) => key))
  return [...affectedKeys(before, after, edited)].flatMap((key) => {
    const resource = after.lastKnown(key)
    if (!resource) return []
    const isRemoved = !after.byKey(key)
    const added =
      resource.kind === 'Schema' ? after.historyOf(resource.name).slice(before.historyOf(resource.name).length) : []
    if (resource.kind !== 'Schema' || added.length === 0)
      return edited.has(key) ? [planned(key, resource, isRemoved)] : []

    // An imported history may end on a deleted version, after which the schema itself has the last word.
    const current = isRemoved ? undefined : after.versionsOf(resource.name).at(-1)
    const versions = added.map((held) => plannedVersion(key, resource, held, held === current))
    return added.at(-1) === current ? versions : [...versions, planned(key, resource, isRemoved)]
  })
}
