import { isWithin, taggedFieldsOf } from '@/lib/formats/tagged-fields'
import type { FieldTag } from '@/lib/model/schema-terms'
import { defineRule, inSchemaText } from '../rule'

// Matched against the end of a name in snake case, so that `email_count` and `role_description` are left alone.
const TELLS: [FieldTag, RegExp][] = [
  ['pii', /(^|_)(e_?mail(_address)?|phone(_number)?|(first|last|given|family|full)_name|surname|ssn|iban)$/],
  ['pii', /(^|_)(date_of_birth|birth_?date|dob|ip_address|passport(_number)?|card_number|street_address)$/],
  ['compliance', /(^|_)(consent(ed|s)?|opt_(in|out))(_|$)/],
  ['security', /(^|_)(tenant(_id)?|roles?|permissions?|password|api_key|access_token)$/],
]

function snakeCase(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replaceAll('-', '_')
    .toLowerCase()
}

export const fieldsUntagged = defineRule({
  id: 'fields/untagged',
  requires: 'A field that looks personal or authorising (email, consent, tenant, role) is tagged.',
  why: 'Only tagged fields are protected from removal and traced through the estate.',
  severity: 'warning',
  *check(scope) {
    for (const schema of scope.all('Schema')) {
      const fields = taggedFieldsOf(scope.catalog, schema)
      const tagged = fields.filter(({ tags }) => tags.length > 0)
      for (const { name, path, pointer, reference } of fields) {
        const words = snakeCase(name)
        const tag = TELLS.find(([, tell]) => tell.test(words))?.[0]
        if (!tag || tagged.some((outer) => isWithin(path, outer.path))) continue
        yield {
          at: inSchemaText(schema, reference === undefined ? pointer : ''),
          about: path,
          field: path,
          message: `"${path}" looks like a field to tag ${tag}, and has no tag.`,
          fix: `Add "${path}: [${tag}]" to the schema's tags.`,
        }
      }
    }
  },
})
