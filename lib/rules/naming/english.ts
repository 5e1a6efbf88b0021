import { wordsOf } from '@/lib/formats/renames'
import { firstWrittenSchema } from '../model/upstream-semantics'
import { defineRule, inSchemaText } from '../rule'
import { structuresOf } from '../scope/source-scope'
import { LANGUAGE_OF } from './foreign-words'

export const namingEnglish = defineRule({
  id: 'naming/english',
  requires:
    "Field names are English, and upstream's go in `altnames`. A known foreign word is an error, and the rest is asked.",
  why: 'Consumers join feeds from many countries, and search by one name.',
  *check(scope) {
    for (const { schema, properties } of structuresOf(scope)) {
      for (const [name, { pointer }] of properties) {
        const word = wordsOf(name).find((candidate) => LANGUAGE_OF.has(candidate))
        if (!word) continue
        const message = `The field "${name}" is not in English: "${word}" is ${LANGUAGE_OF.get(word)}.`
        yield {
          at: inSchemaText(schema, pointer),
          about: pointer,
          field: name,
          message,
          fix: "Translate it, and keep upstream's key in altnames.",
        }
      }
    }
  },
  *ask(scope) {
    const resource = firstWrittenSchema(scope)
    if (resource) yield { resource, statement: "The schemas' field names are English." }
  },
})
