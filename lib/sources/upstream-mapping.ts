// How upstream's keys map to a schema's fields: by name, or in JSON Structure by any of a property's `altnames`.

import { inspectVersion } from '@/lib/formats/catalog-schemas'
import type { Catalog } from '@/lib/model/catalog'
import { isJsonObject, type Json, type JsonObject, toPointer } from '@/lib/model/json'
import type { HitListRow } from '@/lib/model/kinds/hit-list'
import type { Schema } from '@/lib/model/kinds/schema'
import { observationOf, observedFields } from './observation'
import { StructureDocument, type StructureNode } from './structure-document'

export class UpstreamMapping {
  readonly document?: StructureDocument
  private readonly keys = new Map<string, Map<string, [name: string, StructureNode]>>()
  private paths?: Set<string>

  constructor(
    private readonly catalog: Catalog,
    readonly schema: Schema,
  ) {
    this.document = StructureDocument.of(schema)
  }

  static ofRow(catalog: Catalog, { keep = [] }: HitListRow): UpstreamMapping[] {
    const schemas = keep.flatMap((event) => catalog.get('Schema', catalog.get('Event', event)?.schema) ?? [])
    return Array.from(new Set(schemas), (schema) => new UpstreamMapping(catalog, schema))
  }

  /** The property for an upstream path. Whatever lies inside a map, or a value of any type, has that as its property. */
  propertyAt(path: string, holder = this.document?.root): StructureNode | undefined {
    if (!this.document || !holder) return undefined
    if (this.document.behind(holder).some(({ node }) => node.type === 'map' || node.type === 'any')) return holder
    const keys = this.keysOf(holder)
    // A key may itself hold dots.
    for (let end = path.length; end > 0; end = path.lastIndexOf('.', end - 1)) {
      const property = keys.get(path.slice(0, end))?.[1]
      if (property) return end === path.length ? property : this.propertyAt(path.slice(end + 1), property)
    }
    return undefined
  }

  has(path: string): boolean {
    if (this.document) return this.propertyAt(path) !== undefined
    return (this.paths ??= new Set(
      inspectVersion(this.catalog, this.schema.name)?.fields.map((field) => field.path),
    )).has(path)
  }

  /** An upstream record under the schema's own names, without what the schema has no field for. */
  renamed(value: Json, holder = this.document?.root): Json {
    if (!this.document || !holder) return value
    if (Array.isArray(value)) return value.map((item) => this.renamed(item, holder))
    const keys = this.keysOf(holder)
    if (!isJsonObject(value) || keys.size === 0) return value
    return Object.fromEntries(
      Object.entries(value).flatMap(([key, member]) => {
        const [name, property] = keys.get(key) ?? []
        return name === undefined ? [] : [[name, this.renamed(member, property)]]
      }),
    )
  }

  /** What the schema refuses in an upstream record. The bridge fills in what only the address says. */
  problemsIn(record: JsonObject, variables: string[]): { pointer: string; message: string }[] {
    const absent = this.document ? variables.filter((variable) => !Object.hasOwn(record, variable)) : []
    const filled = this.renamed(Object.fromEntries(absent.map((variable) => [variable, '']))) as JsonObject
    const sent = this.renamed(record) as JsonObject
    const unknown = Object.keys(filled).flatMap((name) => (Object.hasOwn(sent, name) ? [] : toPointer([name])))
    const problems = inspectVersion(this.catalog, this.schema.name)?.validate({ ...filled, ...sent }) ?? []
    return problems.filter(({ pointer }) => !unknown.includes(pointer))
  }

  /** For each key that upstream may use, the name on the wire and the property. */
  private keysOf(holder: StructureNode): Map<string, [string, StructureNode]> {
    const known = this.keys.get(holder.pointer)
    if (known) return known
    const keys = new Map<string, [string, StructureNode]>()
    const object = this.document?.behind(holder).some(({ node }) => node.type === 'map')
      ? undefined
      : this.document?.objectBehind(holder)
    for (const [name, property] of (object && this.document?.propertiesOf(object)) ?? []) {
      const alternates = isJsonObject(property.node.altnames) ? property.node.altnames : {}
      const onWire = typeof alternates.json === 'string' ? alternates.json : name
      if (!keys.has(name)) keys.set(name, [onWire, property])
      for (const key of Object.values(alternates)) if (typeof key === 'string') keys.set(key, [onWire, property])
    }
    this.keys.set(holder.pointer, keys)
    return keys
  }
}

/** Each field of a row's samples, and whether one of its events has a field for it. */
export function fieldCoverage(catalog: Catalog, row: HitListRow): { path: string; isModelled: boolean }[] {
  const mappings = UpstreamMapping.ofRow(catalog, row)
  return Array.from(observedFields(observationOf(row)), ([path]) => ({
    path,
    isModelled: mappings.some((mapping) => mapping.has(path)),
  }))
}
