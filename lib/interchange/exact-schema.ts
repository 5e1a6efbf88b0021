import { schemaSource } from '@/lib/formats/catalog-schemas'
import type { SchemaSource } from '@/lib/formats/format'
import { parsedSchemaOf, parseOnce } from '@/lib/formats/formats'
import type { Catalog } from '@/lib/model/catalog'
import type { Json } from '@/lib/model/json'
import { mayBeRounded } from './exact-numbers'
import { StandIns } from './stand-ins'

/** A parsed schema, and the way back from its doubles to the numbers that its text has. */
export interface ExactSchema {
  schema: unknown
  restore<Value extends Json>(value: Value): Value
  example(): Json | undefined
}

/** Undefined for a source with no number that a double changes, as nearly all are. */
function withStandIns(source: SchemaSource): ExactSchema | undefined {
  const references = Object.entries(source.references ?? {})
  const texts = [source.text, ...references.map(([, text]) => text)]
  if (source.format === 'protobuf' || !texts.some(mayBeRounded) || !parsedSchemaOf(source).usable) return undefined
  const standIns = new StandIns(texts)
  if (standIns.isEmpty) return undefined
  const parsed = parseOnce({
    ...source,
    text: standIns.putInto(source.text),
    references: Object.fromEntries(references.map(([name, text]) => [name, standIns.putInto(text)])),
  })
  const found = parsed.example()
  const example = found !== undefined && standIns.keepsVerdictOn(found) ? standIns.restore(found) : undefined
  return { schema: parsed.schema, restore: (value) => standIns.restore(value), example: () => example }
}

const known = new WeakMap<SchemaSource, ExactSchema | undefined>()

export function exactSchemaOf(source: SchemaSource): ExactSchema {
  if (!known.has(source)) known.set(source, withStandIns(source))
  const parsed = parsedSchemaOf(source)
  return known.get(source) ?? { schema: parsed.schema, restore: (value) => value, example: () => parsed.example() }
}

/** An example of a schema's latest version, with marked numbers. */
export function exactExampleOf(catalog: Catalog, schema: string | undefined): Json | undefined {
  const source = schema === undefined ? undefined : schemaSource(catalog, schema)
  return source && exactSchemaOf(source).example()
}
