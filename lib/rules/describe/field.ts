import { textIn } from '@/lib/sources/structure-document'
import { defineRule, inSchemaText } from '../rule'
import { structuresOf } from '../scope/source-scope'

export const describeField = defineRule({
  id: 'describe/field',
  requires:
    "Each field of a JSON Structure schema has a description of its own. A gap in upstream's documentation is recorded as such.",
  why: "A consumer does not have upstream's documentation at hand.",
  *check(scope) {
    for (const { schema, properties } of structuresOf(scope)) {
      for (const [name, property] of properties.filter(([, found]) => !textIn(found, 'description'))) {
        yield {
          at: inSchemaText(schema, property.pointer),
          about: property.pointer,
          field: name,
          message: `The field "${name}" has no description.`,
          fix: 'Describe it from upstream\'s documentation, or write "Not documented upstream".',
        }
      }
    }
  },
})
