import { type Edit, editOf } from './edit'
import { keyOf, type Kind, type ResourceKey, splitKey } from './keys'
import type { Schema } from './kinds/schema'
import { LayeredMap } from './layered-map'
import { linksOf } from './links'
import type { Resource, ResourceOf } from './resource'
import { saysTheSame, type SchemaVersion } from './schema-version'

export interface Entry {
  resource: Resource
  /** A removed resource is remembered, so that its name, tags and history cannot be shed by deleting it. */
  removed: boolean
}

/** All or part of what a catalog holds, as plain data. */
export interface CatalogContents {
  entries: Entry[]
  versions: Map<string, readonly SchemaVersion[]>
}

/** An immutable snapshot of every resource. `apply` costs what it changes, not what the catalog holds. */
export class Catalog {
  static readonly empty = new Catalog(new LayeredMap(), new LayeredMap(), new LayeredMap())

  static of(resources: readonly Resource[]): Catalog {
    return Catalog.empty.apply(resources.map(editOf))
  }

  private byKind?: Map<Kind, Resource[]>

  private constructor(
    private readonly entries: LayeredMap<ResourceKey, Entry>,
    private readonly dependents: LayeredMap<ResourceKey, ReadonlySet<ResourceKey>>,
    private readonly versions: LayeredMap<string, readonly SchemaVersion[]>,
  ) {}

  /** What the catalog holds under some keys, or under all. */
  contents(keys?: Iterable<ResourceKey>): CatalogContents {
    const entries = keys ? [...keys].flatMap((key) => this.entries.get(key) ?? []) : [...this.entries.values()]
    const schemas = entries.filter(({ resource }) => resource.kind === 'Schema').map(({ resource }) => resource.name)
    return { entries, versions: new Map(schemas.map((name) => [name, this.versionsOf(name)])) }
  }

  /** Takes in contents as they are, where `apply` would number new versions. */
  including({ entries, versions }: CatalogContents): Catalog {
    const keyed = new Map(entries.map((entry) => [keyOf(entry.resource), entry]))
    return new Catalog(this.entries.with(keyed), this.dependents.with(this.relink(keyed)), this.versions.with(versions))
  }

  byKey(key: ResourceKey): Resource | undefined {
    const entry = this.entries.get(key)
    return entry?.removed ? undefined : entry?.resource
  }

  get<K extends Kind>(kind: K, name: string | undefined): ResourceOf<K> | undefined {
    return name === undefined ? undefined : (this.byKey(keyOf({ kind, name })) as ResourceOf<K> | undefined)
  }

  /** The resource, or what it was when it was removed. Absent only for a name that never existed. */
  lastKnown(key: ResourceKey): Resource | undefined {
    return this.entries.get(key)?.resource
  }

  *resources(): Generator<Resource> {
    for (const { resource, removed } of this.entries.values()) if (!removed) yield resource
  }

  all<K extends Kind>(kind: K): readonly ResourceOf<K>[] {
    if (!this.byKind) {
      this.byKind = new Map()
      for (const resource of this.resources()) {
        if (!this.byKind.get(resource.kind)?.push(resource)) this.byKind.set(resource.kind, [resource])
      }
    }
    return (this.byKind.get(kind) ?? []) as ResourceOf<K>[]
  }

  /** The resources that name this one. */
  dependentsOf<K extends Kind = Kind>(key: ResourceKey, kind?: K): ResourceOf<K>[] {
    return [...(this.dependents.get(key) ?? [])]
      .filter((dependent) => !kind || dependent.startsWith(`${kind}/`))
      .map((dependent) => this.byKey(dependent) as ResourceOf<K>)
  }

  /** Oldest first. They outlive the schema's removal. */
  versionsOf(schemaName: string): readonly SchemaVersion[] {
    return this.versions.get(schemaName) ?? []
  }

  /** `at` is the instant of publishing, which dates the versions that are superseded. */
  apply(edits: readonly Edit[], at?: string): Catalog {
    const entries = new Map<ResourceKey, Entry>()
    for (const { key, resource } of edits) {
      const remembered = resource ?? this.lastKnown(key)
      if (remembered) entries.set(key, { resource: remembered, removed: !resource })
    }
    const histories = edits
      .filter(({ key, history }) => history?.length && !this.lastKnown(key))
      .map(({ key, history = [] }) => [splitKey(key).name, history] as const)
    const edited = new Catalog(
      this.entries.with(entries),
      this.dependents.with(this.relink(entries)),
      this.versions.with(new Map(histories)),
    )
    const schemas = [...entries.keys()].map((key) => edited.byKey(key)).filter((found) => found?.kind === 'Schema')
    return new Catalog(edited.entries, edited.dependents, edited.versions.with(edited.addVersions(schemas, at)))
  }

  private relink(entries: Map<ResourceKey, Entry>): Map<ResourceKey, Set<ResourceKey>> {
    const changed = new Map<ResourceKey, Set<ResourceKey>>()
    const editable = (target: ResourceKey): Set<ResourceKey> => {
      const set = changed.get(target) ?? new Set(this.dependents.get(target))
      changed.set(target, set)
      return set
    }
    const targetsOf = (resource: Resource | undefined): Set<ResourceKey> =>
      new Set(resource && Array.from(linksOf(resource), ({ target }) => target))

    for (const [key, { resource, removed }] of entries) {
      const before = targetsOf(this.byKey(key))
      const after = targetsOf(removed ? undefined : resource)
      for (const target of before) if (!after.has(target)) editable(target).delete(key)
      for (const target of after) if (!before.has(target)) editable(target).add(key)
    }
    return changed
  }

  /** A schema gets a version when what it says changes, and so does each one that follows its latest version. */
  private addVersions(schemas: Schema[], at: string | undefined): Map<string, SchemaVersion[]> {
    const latest = (name: string): SchemaVersion | undefined => this.versionsOf(name).at(-1)
    const changed = new Map<string, Schema>()
    for (const schema of schemas) {
      const current = latest(schema.name)
      const isBehind = schema.references?.some(
        ({ schema: target, version }, index) =>
          version === undefined && current?.references[index]?.version !== (latest(target)?.version ?? 1),
      )
      if (!current || isBehind || !saysTheSame(schema, current)) changed.set(schema.name, schema)
    }
    // A map's iteration visits what is added during it, so this reaches every follower, and ends on cycles.
    for (const schema of changed.values()) {
      for (const dependent of this.dependentsOf(keyOf(schema), 'Schema')) {
        const follows = dependent.references?.some((to) => to.schema === schema.name && to.version === undefined)
        if (follows) changed.set(dependent.name, dependent)
      }
    }

    const newest = (name: string): number => (latest(name)?.version ?? 0) + (changed.has(name) ? 1 : 0) || 1
    return new Map(
      Array.from(changed.values(), ({ name, format, text, draft, references = [] }) => {
        const earlier = this.versionsOf(name).map((version, index, all) =>
          at && index === all.length - 1 ? { ...version, supersededAt: at } : version,
        )
        const pinned = references.map((to) => ({ ...to, version: to.version ?? newest(to.schema) }))
        return [name, [...earlier, { version: newest(name), format, text, draft, references: pinned }]]
      }),
    )
  }
}
