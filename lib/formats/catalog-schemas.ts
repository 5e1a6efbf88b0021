import { LRUCache } from 'lru-cache'
import type { Catalog } from '@/lib/model/catalog'
import type { SchemaContent, SchemaVersion } from '@/lib/model/schema-version'
import type { SchemaSource } from './format'
import { forgetParsed } from './formats'
import { type InspectedSchema, inspectSchema } from './inspect'

const CACHED_CHARACTERS = 8 * 1024 * 1024

// A source is parsed once for as long as it is held, so this bounds the parsed schemas in memory.
const sources = new LRUCache<SchemaVersion, SchemaSource>({
  maxSize: CACHED_CHARACTERS,
  sizeCalculation: ({ text }) => text.length + 1,
  dispose: forgetParsed,
})

/** After a pass over the whole catalog, whose schemas are not about to be read again. */
export function forgetParsedSchemas(): void {
  sources.clear()
}

/** After a change has been judged. Should it be published, its versions come back as other objects. */
export function forgetUnpublishedSchemas(): void {
  for (const version of [...sources.keys()]) if (version.id === undefined) sources.delete(version)
}

function findVersion(catalog: Catalog, name: string, number?: number): SchemaVersion | undefined {
  const history = catalog.historyOf(name)
  if (number === undefined) return catalog.versionsOf(name).at(-1) ?? history.at(-1)
  return history[number - 1]?.version === number
    ? history[number - 1]
    : history.find(({ version }) => version === number)
}

/** The text of all that a schema refers to, however far, by the name that it is imported under. */
export function referencedTexts(catalog: Catalog, root: Pick<SchemaVersion, 'references'>): Map<string, string> {
  const texts = new Map<string, string>()
  const pending = [root]
  for (const { references } of pending) {
    for (const reference of references) {
      const target = texts.has(reference.name) ? undefined : findVersion(catalog, reference.schema, reference.version)
      if (!target) continue
      texts.set(reference.name, target.text)
      pending.push(target)
    }
  }
  return texts
}

/** For reading once. Whoever parses a version again and again asks `schemaSource`, which keeps it. */
export function sourceOf(catalog: Catalog, content: SchemaContent): SchemaSource {
  const { format, text, draft } = content
  return { format, text, draft, references: Object.fromEntries(referencedTexts(catalog, content)) }
}

/** A version of a catalog's schema (by default the latest), with the text of all that it refers to. */
export function schemaSource(catalog: Catalog, name: string, version?: number): SchemaSource | undefined {
  const root = findVersion(catalog, name, version)
  if (!root) return undefined

  const texts = referencedTexts(catalog, root)
  const writers = catalog.get('Schema', name)?.writers
  const cached = sources.get(root)
  const held = Object.entries(cached?.references ?? {})
  const isCurrent = held.length === texts.size && held.every(([importName, text]) => texts.get(importName) === text)
  if (cached && cached.writers === writers && isCurrent) return cached

  const { format, text, draft } = root
  const source = { format, text, draft, writers, references: Object.fromEntries(texts) }
  sources.set(root, source)
  return source
}

export function inspectVersion(catalog: Catalog, name: string, version?: number): InspectedSchema | undefined {
  const source = schemaSource(catalog, name, version)
  return source && inspectSchema(source)
}
