import { inspectVersion } from '@/lib/formats/catalog-schemas'
import { LIMITS } from '@/lib/model/limits'
import { counted } from '@/lib/model/prose'
import { defineRule, inSchemaText } from '../rule'

export const schemaValid = defineRule({
  id: 'schema/valid',
  requires: 'A schema is valid in its format, and its references resolve.',
  why: 'No serializer can use an invalid schema, and nothing can be proved about it.',
  fixed: true,
  appliesInDevelopment: true,
  *check(scope) {
    for (const schema of scope.all('Schema')) {
      const { findings = [], fields = [] } = inspectVersion(scope.catalog, schema.name) ?? {}
      for (const { pointer, ...finding } of findings) {
        yield {
          fix: 'Correct the schema at this place.',
          ...finding,
          at: inSchemaText(schema, pointer),
          about: finding.message,
        }
      }
      if (fields.length >= LIMITS.fields) {
        const message = `${schema.name} expands to ${counted(LIMITS.fields, 'field')} or more, and tags past that cannot be protected.`
        yield { at: inSchemaText(schema), about: 'fields', message, fix: 'Split it into smaller events.' }
      }
    }
  },
})
