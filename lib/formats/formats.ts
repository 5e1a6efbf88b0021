import type { FormatName } from '@/lib/model/schema-terms'
import { avro } from './avro/avro'
import type { Format, SchemaSource } from './format'
import { jsonSchema } from './json-schema/json-schema'
import { jsonStructure } from './json-structure/json-structure'
import { ParsedSchema } from './parsed-schema'
import { protobuf } from './protobuf/protobuf'

export const FORMATS: Record<FormatName, Format> = {
  avro,
  'json-schema': jsonSchema,
  'json-structure': jsonStructure,
  protobuf,
}

const parsed = new WeakMap<SchemaSource, ParsedSchema>()

/** For one use. A kept parse refers back to its key, which makes even a short-lived one slow to collect. */
export function parseOnce(source: SchemaSource): ParsedSchema {
  return new ParsedSchema(FORMATS[source.format], source)
}

export function forgetParsed(source: SchemaSource): void {
  parsed.delete(source)
}

/** Whoever keeps a source object, as the catalog does, has it parsed only once. */
export function parsedSchemaOf(source: SchemaSource): ParsedSchema {
  let schema = parsed.get(source)
  if (!schema) parsed.set(source, (schema = parseOnce(source)))
  return schema
}
