import type { JsonObject } from '@/lib/model/json'

const KEYWORDS = {
  AlternateNames: 'altnames altenums descriptions',
  Units: 'unit currency symbol symbols',
  ConditionalComposition: 'allOf anyOf oneOf not if',
  Validation: `minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength pattern format minItems maxItems
    uniqueItems contains minContains maxContains minProperties maxProperties dependentRequired patternProperties
    propertyNames minEntries maxEntries patternKeys keyNames has default contentEncoding contentMediaType`,
}

/** The extension that each keyword belongs to. */
export const EXTENSION_OF = new Map(
  Object.entries(KEYWORDS).flatMap(([extension, keywords]) =>
    keywords.split(/\s+/).map((keyword) => [keyword, extension] as const),
  ),
)

/** The drafts start the names with JSONSchema, and the meta-schemas with JSONStructure. */
export function isEnabled(extension: string, { $schema, $uses }: JsonObject): boolean {
  if (String($schema).includes('/meta/validation/')) return true
  return (
    Array.isArray($uses) && ($uses.includes(`JSONStructure${extension}`) || $uses.includes(`JSONSchema${extension}`))
  )
}
