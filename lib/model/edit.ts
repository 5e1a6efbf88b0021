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
  /** Versions that another registry numbered, oldest first. Those above the highest held are taken as they are. */
  registered?: SchemaVersion[]
  /** For a subject that arrives already deleted, of which `resource` is what it last was. */
  isRemoved?: true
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

/** The edits that would change the catalog. Admins keep teams up in the portal, so a Team keeps what an edit leaves out. */
export function effectiveEdits(catalog: Catalog, edits: readonly Edit[]): Edit[] {
  return edits
    .map((edit) => {
      if (edit.resource?.kind !== 'Team') return edit
      const published = catalog.get('Team', edit.resource.name)
      const stated = Object.entries(edit.resource).filter(([, value]) => value !== undefined)
      return { ...edit, resource: { ...published, ...Object.fromEntries(stated) } as Resource }
    })
    .filter(({ key, resource }) => !isSame(catalog.byKey(key), resource))
}

export function changesOf(catalog: Catalog, edits: readonly Edit[]): Change[] {
  return edits.map(({ key, resource }) => ({ key, before: catalog.byKey(key), after: resource ?? undefined }))
}
