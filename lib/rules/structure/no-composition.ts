import { COMPOSITION } from '@/lib/formats/json-structure/definitions'
import { defineRule, inSchemaText } from '../rule'
import { structuresOf } from '../scope/source-scope'

export const noComposition = defineRule({
  id: 'structure/no-composition',
  requires: 'No `anyOf` or other conditional composition.',
  why: 'It has no counterpart in Avro, SQL or generated types.',
  *check(scope) {
    for (const { schema, nodes } of structuresOf(scope)) {
      for (const { node, pointer } of nodes) {
        for (const keyword of COMPOSITION.filter((candidate) => candidate in node)) {
          const place = `${pointer}/${keyword}`
          yield {
            at: inSchemaText(schema, place),
            about: place,
            message: `${schema.name} uses ${keyword}.`,
            fix: 'Use a type union, or a choice.',
          }
        }
      }
    }
  },
})
