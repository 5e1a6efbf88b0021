import type { Catalog } from './catalog'
import { isSame } from './digest'
import { keyOf, type ResourceKey } from './keys'
import type { Resource } from './resource'
import type { SchemaVersion } from './schema-version'

/** What a resource should become. `null` removes it. */
export interface Edit {
  key: ResourceKey
  resource: Resource | null
  /** A schema's earlier versions, oldest first. They count only where the name has no history yet. */
  history?: SchemaVersion[]
}

/** An edit beside what it replaces. At least one side is there. */
export interface Change {
  key: ResourceKey
  before?: Resource
  after?: Resource
}

export function editOf(resource: Resource): Edit {
  return { key: keyOf(resource), resource }
}

/** The edits that would change the catalog. A Team that is silent about its members keeps those that it has. */
export function effectiveEdits(catalog: Catalog, edits: readonly Edit[]): Edit[] {
  return edits
    .map((edit) => {
      if (edit.resource?.kind !== 'Team') return edit
      const published = catalog.get('Team', edit.resource.name)
      const { members = published?.members, groups = published?.groups } = edit.resource
      return { ...edit, resource: { ...edit.resource, members, groups } }
    })
    .filter(({ key, resource }) => !isSame(catalog.byKey(key), resource))
}

export function changesOf(catalog: Catalog, edits: readonly Edit[]): Change[] {
  return edits.map(({ key, resource }) => ({ key, before: catalog.byKey(key), after: resource ?? undefined }))
}
