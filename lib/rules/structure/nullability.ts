import type { Catalog } from '@/lib/model/catalog'
import { keyOf } from '@/lib/model/keys'
import type { Schema } from '@/lib/model/kinds/schema'
import { schemasOfEvent } from '@/lib/model/topology'
import { nullabilityMismatches } from '@/lib/sources/avro-nullability'
import { defineRule, inSchemaText } from '../rule'
import { structuresOf } from '../scope/source-scope'

function avroTwinsOf(catalog: Catalog, schema: Schema): Schema[] {
  const names = new Set([
    ...catalog.dependentsOf(keyOf(schema), 'Event').flatMap(schemasOfEvent),
    `${schema.name}.avro`,
  ])
  return [...names].flatMap((name) => catalog.get('Schema', name) ?? []).filter(({ format }) => format === 'avro')
}

export const nullability = defineRule({
  id: 'structure/nullability',
  requires: 'A field is nullable in JSON Structure exactly when it is in its Avro twin.',
  why: 'The same record is then valid in one encoding, and refused in the other.',
  *check(scope) {
    for (const { schema, document } of structuresOf(scope)) {
      for (const twin of avroTwinsOf(scope.catalog, schema)) {
        for (const { path, pointer, isNullableInAvro } of nullabilityMismatches(document, twin.text)) {
          const [nullable, other] = isNullableInAvro ? [twin, schema] : [schema, twin]
          yield {
            at: inSchemaText(schema, pointer),
            about: `${twin.name} ${path}`,
            field: path,
            message: `"${path}" may be null in ${nullable.name}, but not in ${other.name}.`,
            fix: 'Make both say what upstream really sends.',
          }
        }
      }
    }
  },
})
