import { wordsOf } from '@/lib/formats/renames'
import { textIn } from '@/lib/sources/structure-document'
import { defineRule, inSchemaText } from '../rule'
import { structuresOf } from '../scope/source-scope'

// Words that could stand in the description of any field at all.
const FILLER = new Set(
  `a an the this that of for in from to is its as by and field property attribute value data record entry item element provider
  supplied provided upstream source description desc todo tbd tba fixme xxx n na none placeholder lorem ipsum string`.split(
    /\s+/,
  ),
)

export const describePlaceholder = defineRule({
  id: 'describe/placeholder',
  requires: "A description is more than filler, or the field's name again.",
  why: 'It passes for documentation, so nobody writes the real one.',
  *check(scope) {
    for (const { schema, properties } of structuresOf(scope)) {
      for (const [name, property] of properties) {
        const description = textIn(property, 'description')
        if (!description || description.length > 120) continue
        const own = wordsOf(name)
        if (wordsOf(description).some((word) => !FILLER.has(word) && !own.includes(word))) continue
        yield {
          at: inSchemaText(schema, `${property.pointer}/description`),
          about: property.pointer,
          field: name,
          message: `The description of "${name}" says no more than its name: "${description}"`,
          fix: 'Say what it measures or identifies, in what unit or code, and when it is null.',
        }
      }
    }
  },
})
