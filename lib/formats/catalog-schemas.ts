import type { Catalog } from '@/lib/model/catalog'
import type { SchemaVersion } from '@/lib/model/schema-version'
import type { SchemaSource } from './format'

/** A version of a catalog's schema (by default the latest), with the text of all that it refers to, however far. */
export function schemaSource(catalog: Catalog, name: string, version?: number): SchemaSource | undefined {
  const find = (schema: string, number?: number): SchemaVersion | undefined =>
    catalog.versionsOf(schema).findLast((candidate) => number === undefined || candidate.version === number)
  const root = find(name, version)
  if (!root) return undefined

  const references = new Map<string, SchemaVersion>()
  const pending = [root]
  for (const { references: links } of pending) {
    for (const link of links) {
      const target = references.has(link.name) ? undefined : find(link.schema, link.version)
      if (!target) continue
      references.set(link.name, target)
      pending.push(target)
    }
  }
  return {
    format: root.format,
    text: root.text,
    draft: root.draft,
    writers: catalog.get('Schema', name)?.writers,
    references: Object.fromEntries(Array.from(references, ([importName, { text }]) => [importName, text])),
  }
}
