import { type Edit, editOf } from './edit'
import { keyOf, type Kind, type ResourceKey, splitKey } from './keys'
import type { Schema } from './kinds/schema'
import { LayeredMap } from './layered-map'
import { linksOf } from './links'
import type { Resource, ResourceOf } from './resource'
import { extended, saysTheSame, type SchemaVersion } from './schema-version'

export interface Entry {
  resource: Resource
  /** A removed resource is remembered, so that its name, tags and history cannot be shed by deleting it. */
  removed: boolean
}

/** All or part of what a catalog holds, as plain data. */
export interface CatalogContents {
  entries: Entry[]
  /** Those that a catalog does not have yet are enough. */
  versions: Map<string, readonly SchemaVersion[]>
}

/** An immutable snapshot of every resource. `apply` costs what it changes, not what the catalog holds. */
export class Catalog {
  static readonly empty = new Catalog(new LayeredMap(), new LayeredMap(), new LayeredMap())

  static of(resources: readonly Resource[]): Catalog {
    return Catalog.empty.apply(resources.map(editOf))
  }

  private constructor(
    private readonly entries: LayeredMap<ResourceKey, Entry>,
    private readonly dependents: LayeredMap<ResourceKey, ReadonlySet<ResourceKey>>,
    private readonly versions: LayeredMap<string, readonly SchemaVersion[]>,
    private readonly byKind = new Map<Kind, readonly Resource[]>(),
  ) {}

  /** What the catalog holds under some keys, or under all. */
  contents(keys?: Iterable<ResourceKey>): CatalogContents {
    const entries = keys ? [...keys].flatMap((key) => this.entries.get(key) ?? []) : [...this.entries.values()]
    const schemas = entries.filter(({ resource }) => resource.kind === 'Schema').map(({ resource }) => resource.name)
    return { entries, versions: new Map(schemas.map((name) => [name, this.historyOf(name)])) }
  }

  /** Takes in contents as they are, where `apply` would number new versions. */
  including({ entries, versions }: CatalogContents): Catalog {
    const keyed = new Map(entries.map((entry) => [keyOf(entry.resource), entry]))
    return this.with(keyed, versions)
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
    let resources = this.byKind.get(kind)
    if (!resources) this.byKind.set(kind, (resources = [...this.resources()].filter((held) => held.kind === kind)))
    return resources as ResourceOf<K>[]
  }

  /** The resources that name this one. */
  dependentsOf<K extends Kind = Kind>(key: ResourceKey, kind?: K): ResourceOf<K>[] {
    return [...(this.dependents.get(key) ?? [])]
      .filter((dependent) => !kind || dependent.startsWith(`${kind}/`))
      .map((dependent) => this.byKey(dependent) as ResourceOf<K>)
  }

  /** Every version that a schema ever had, oldest first. They outlive its removal. */
  historyOf(schemaName: string): readonly SchemaVersion[] {
    return this.versions.get(schemaName) ?? []
  }

  /** Its history without the versions that have been deleted. */
  versionsOf(schemaName: string): readonly SchemaVersion[] {
    const history = this.historyOf(schemaName)
    const gone = this.deletedNumbers(schemaName)
    return gone ? history.filter(({ version }) => !gone.has(version)) : history
  }

  /** A number that is listed as deleted is skipped, whether or not this catalog ever held it. */
  nextNumberOf(schemaName: string): number {
    const gone = this.deletedNumbers(schemaName)
    let number = (this.historyOf(schemaName).at(-1)?.version ?? 0) + 1
    while (gone?.has(number)) number++
    return number
  }

  /** `at` is the instant of publishing, which dates the versions that are superseded. */
  apply(edits: readonly Edit[], at?: string): Catalog {
    const entries = new Map<ResourceKey, Entry>()
    const given = new Map<string, SchemaVersion[]>()
    for (const { key, resource, history, registered, isRemoved = !resource } of edits) {
      const known = this.lastKnown(key)
      const remembered = resource ?? known
      if (remembered) entries.set(key, { resource: remembered, removed: isRemoved })
      const versions = registered ?? (known ? undefined : history)
      if (versions) given.set(splitKey(key).name, versions)
    }
    const edited = this.with(entries, given)
    // Deleting a schema's latest version without taking back its text makes that text the next version.
    const schemas = [...entries.values()].flatMap(({ resource: { kind, name } }) =>
      kind === 'Schema' || kind === 'RegistryConfig' ? (edited.get('Schema', name) ?? []) : [],
    )
    return edited.with(new Map(), edited.nextVersions(schemas), at)
  }

  private deletedNumbers(schemaName: string): Set<number> | undefined {
    const { deletedVersions, purgedVersions } = this.get('RegistryConfig', schemaName) ?? {}
    return (deletedVersions ?? purgedVersions) && new Set([deletedVersions ?? [], purgedVersions ?? []].flat())
  }

  private with(entries: Map<ResourceKey, Entry>, added: CatalogContents['versions'], at?: string): Catalog {
    const histories = new Map(Array.from(added, ([name, more]) => [name, extended(this.historyOf(name), more, at)]))
    const byKind = new Map(this.byKind)
    for (const { resource } of entries.values()) byKind.delete(resource.kind)
    const dependents = this.dependents.with(this.relink(entries))
    return new Catalog(this.entries.with(entries), dependents, this.versions.with(histories), byKind)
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
  private nextVersions(schemas: Schema[]): Map<string, SchemaVersion[]> {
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

    const newest = (name: string): number =>
      changed.has(name) ? this.nextNumberOf(name) : (latest(name)?.version ?? 1)
    return new Map(
      Array.from(changed.values(), ({ name, format, text, draft, metadata, ruleSet, references = [] }) => {
        const pinned = references.map((to) => ({ ...to, version: to.version ?? newest(to.schema) }))
        const contract = { ...(metadata && { metadata }), ...(ruleSet && { ruleSet }) }
        return [name, [{ version: newest(name), format, text, draft, references: pinned, ...contract }]]
      }),
    )
  }
}
