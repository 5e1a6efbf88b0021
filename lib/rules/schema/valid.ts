import { inspectVersion } from '@/lib/formats/catalog-schemas'
import { defineRule, inSchemaText } from '../rule'

export const schemaValid = defineRule({
  id: 'schema/valid',
  requires: 'A schema is valid in its format, and its references resolve.',
  why: 'No serializer can use an invalid schema, and nothing can be proved about it.',
  fixed: true,
  appliesInDevelopment: true,
  *check(scope) {
    for (const schema of scope.all('Schema')) {
      for (const { pointer, ...finding } of inspectVersion(scope.catalog, schema.name)?.findings ?? []) {
        yield { ...finding, at: inSchemaText(schema, pointer), about: finding.message }
      }
    }
  },
})
