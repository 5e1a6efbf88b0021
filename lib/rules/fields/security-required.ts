import { inspectVersion, schemaSource } from '@/lib/formats/catalog-schemas'
import type { Field } from '@/lib/formats/format'
import { parsedSchemaOf } from '@/lib/formats/formats'
import type { ProtoSchema } from '@/lib/formats/protobuf/types'
import { isWithin, taggedFieldsOf } from '@/lib/formats/tagged-fields'
import type { Catalog } from '@/lib/model/catalog'
import type { Schema } from '@/lib/model/kinds/schema'
import { defineRule, inSchemaText } from '../rule'

function looseness(field: Field): string | undefined {
  if (field.nullable) return 'may be null'
  if (field.default !== undefined) return 'has a default'
  return field.required ? undefined : 'is optional'
}

/** Only proto2 can say that a field is required. Elsewhere in Protobuf, presence is the runtime validator's to check. */
function canRequire(catalog: Catalog, { format, name }: Schema): boolean {
  const source = format === 'protobuf' ? schemaSource(catalog, name) : undefined
  return !source || (parsedSchemaOf(source).schema as ProtoSchema | undefined)?.file.syntax === 'proto2'
}

export const securityRequired = defineRule({
  id: 'fields/security-required',
  requires: 'A field tagged `security` is required, not nullable and has no default, as has each record on its path.',
  why: 'A missing tenant or role that falls back to a default gives one party the data or rights of another.',
  fixed: true,
  *check(scope) {
    for (const schema of scope.all('Schema').filter((found) => canRequire(scope.catalog, found))) {
      const fields = taggedFieldsOf(scope.catalog, schema)
      const guarded = fields.filter(({ tags }) => tags.includes('security'))
      const earlier = guarded.length > 0 && scope.previous ? inspectVersion(scope.previous, schema.name)?.fields : []
      for (const { path } of guarded) {
        for (const field of fields.filter((outer) => isWithin(path, outer.path) && looseness(outer))) {
          const existed = earlier?.some((old) => old.path === path)
          yield {
            at: inSchemaText(schema, field.reference === undefined ? field.pointer : ''),
            about: `${path} ${field.path} ${looseness(field)}`,
            field: path,
            alreadySo:
              existed && earlier?.some((old) => old.path === field.path && looseness(old) === looseness(field)),
            message: `"${path}" is tagged security, but ${field.path === path ? 'it' : `"${field.path}"`} ${looseness(field)}.`,
            fix: 'Make it required, with no default and no null.',
          }
        }
      }
    }
  },
})
