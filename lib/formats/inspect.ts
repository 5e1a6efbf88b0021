import type { SchemaSource } from './format'
import { parsedSchemaOf } from './formats'
import type { ParsedSchema } from './parsed-schema'

export type InspectedSchema = Pick<
  ParsedSchema,
  'findings' | 'usable' | 'description' | 'tags' | 'fields' | 'example' | 'validate' | 'locate'
>

/** All that one schema says by itself. Each part is worked out when first read, and bad text never throws. */
export function inspectSchema(source: SchemaSource): InspectedSchema {
  return parsedSchemaOf(source)
}
