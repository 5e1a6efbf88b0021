import { defineRule, inSchemaText } from '../rule'
import { structuresOf } from '../scope/source-scope'

export const refInType = defineRule({
  id: 'structure/ref-in-type',
  requires: '`$ref` stands inside `type`, and never bare on a property.',
  why: 'JSON Structure allows it nowhere else, and generators lose the field.',
  *check(scope) {
    for (const { schema, nodes } of structuresOf(scope)) {
      for (const { pointer } of nodes.filter(({ node }) => '$ref' in node)) {
        const message = `${schema.name} has a $ref outside a type.`
        yield {
          at: inSchemaText(schema, `${pointer}/$ref`),
          about: pointer,
          message,
          fix: 'Write "type": { "$ref": … }.',
        }
      }
    }
  },
})
