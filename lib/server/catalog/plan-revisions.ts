import { schemaTextDigest } from '@/lib/ledger/entry'
import type { Catalog } from '@/lib/model/catalog'
import { digestOf } from '@/lib/model/digest'
import type { Edit } from '@/lib/model/edit'
import type { ResourceKey } from '@/lib/model/keys'
import type { Schema } from '@/lib/model/kinds/schema'
import type { Resource } from '@/lib/model/resource'
import type { SchemaVersion } from '@/lib/model/schema-version'
import { affectedKeys } from '@/lib/rules/scope/scope'

export interface PlannedRevision {
  key: ResourceKey
  digest: string
  body: string
  removed: boolean
  schema?: {
    subject: string
    version: number
    textDigest: string
    references: string
    fingerprint: string
    supersededAt?: string
  }
}

function planned(key: ResourceKey, resource: Resource, removed = false): PlannedRevision {
  return { key, digest: digestOf(resource), body: JSON.stringify(resource), removed }
}

function plannedVersion(key: ResourceKey, schema: Schema, held: SchemaVersion, isLatest: boolean): PlannedRevision {
  const { version, format, text, draft, references, supersededAt } = held
  const textDigest = schemaTextDigest(held)
  const fingerprint = digestOf({ format, textDigest, draft, references })
  const asItWas = { ...schema, format, text, draft, references: references.length > 0 ? references : undefined }
  return {
    ...planned(key, isLatest ? schema : asItWas),
    schema: {
      subject: schema.name,
      version,
      textDigest,
      references: JSON.stringify(references),
      fingerprint,
      supersededAt,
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
    if (resource.kind === 'Schema') {
      const added = after.versionsOf(resource.name).slice(before.versionsOf(resource.name).length)
      if (added.length > 0) return added.map((held) => plannedVersion(key, resource, held, held === added.at(-1)))
    }
    return edited.has(key) ? [planned(key, resource, !after.byKey(key))] : []
  })
}
