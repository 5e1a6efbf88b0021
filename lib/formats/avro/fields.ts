import { flattenFields, type Listing } from '../flatten-fields'
import type { Field } from '../format'
import { descriptionOf, tagsOf } from './annotations'
import {
  fieldPlace,
  isNullable,
  labelWithoutNull,
  type AvroSchema,
  type AvroType,
  type EnumType,
  type RecordField,
  type RecordType,
} from './types'

/** The records and enums that a type holds, through arrays, maps and unions. */
function definitionsIn(type: AvroType): (RecordType | EnumType)[] {
  if (type.kind === 'union') return type.branches.flatMap(definitionsIn)
  if ('items' in type) return definitionsIn(type.items)
  return type.kind === 'record' || type.kind === 'enum' ? [type] : []
}

function listingOf(record: RecordType, field: RecordField): Listing<RecordType> {
  const { name, type, aliases, unit, currency, json } = field
  const definitions = definitionsIn(type)
  const enums = definitions.filter((definition) => definition.kind === 'enum')
  const [only, another] = definitions
  return {
    facts: {
      name,
      type: labelWithoutNull(type),
      required: field.default === undefined,
      nullable: isNullable(type),
      default: field.default,
      description: descriptionOf(json) ?? (only && !another ? descriptionOf(only.json) : undefined),
      unit: unit ?? currency,
      symbols: enums.length > 0 ? enums.flatMap(({ symbols }) => [...symbols]) : undefined,
      aliases: aliases.length > 0 ? [...aliases] : undefined,
      deprecated: json.deprecated ? true : undefined,
      tags: tagsOf(field),
      ...fieldPlace(record, field),
    },
    holds: definitions.filter((definition) => definition.kind === 'record'),
  }
}

export function listFields({ root }: AvroSchema): Field[] {
  const records = definitionsIn(root).filter((definition) => definition.kind === 'record')
  return flattenFields(
    records.map((record) => [record, '']),
    (record) => record.fields.map((field) => listingOf(record, field)),
  )
}
