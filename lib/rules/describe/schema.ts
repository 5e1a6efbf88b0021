import { textIn } from '@/lib/sources/structure-document'
import { defineRule, inSchemaText } from '../rule'
import { structuresOf } from '../scope/source-scope'

export const describeSchema = defineRule({
  id: 'describe/schema',
  requires: 'A JSON Structure schema has a description, on the document or on its root type.',
  why: 'Generated code and documentation show nothing else of what a record is.',
  *check(scope) {
    for (const {
      schema,
      document: { top, root },
    } of structuresOf(scope)) {
      if (textIn(top, 'description') || textIn(root, 'description')) continue
      yield {
        at: inSchemaText(schema, root.pointer),
        message: `${schema.name} has no description.`,
        fix: 'Say what one record is, and when it is sent.',
      }
    }
  },
})
