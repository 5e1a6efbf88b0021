import { LIMITS } from '@/lib/model/limits'
import type { Field } from '../format'
import { descriptionOf, tagsOf } from './annotations'
import {
  branchesOf,
  fieldPlace,
  isNullable,
  labelWithoutNull,
  type AvroSchema,
  type AvroType,
  type NamedType,
  type RecordField,
  type RecordType,
} from './types'

/** The records and enums that a type holds, through arrays, maps and unions. */
function definitionsIn(type: AvroType): NamedType[] {
  return branchesOf(type).flatMap((branch) => {
    if ('items' in branch) return definitionsIn(branch.items)
    return branch.kind === 'record' || branch.kind === 'enum' ? [branch] : []
  })
}

interface Listing {
  /** What is the same on every path to the field. */
  facts: Omit<Field, 'path' | 'depth'>
  records: RecordType[]
}

function listingOf(record: RecordType, field: RecordField): Listing {
  const { name, type, aliases, unit, json } = field
  const definitions = definitionsIn(type)
  const enums = definitions.filter((definition) => definition.kind === 'enum')
  const description =
    descriptionOf(json) ?? (definitions.length === 1 ? descriptionOf(definitions[0]?.json ?? null) : undefined)
  const { pointer, reference } = fieldPlace(record, field)
  const facts: Listing['facts'] = {
    name,
    type: labelWithoutNull(type),
    required: field.default === undefined,
    nullable: isNullable(type),
    tags: tagsOf(field),
    pointer,
  }
  if (reference !== undefined) facts.reference = reference
  if (field.default !== undefined) facts.default = field.default
  if (description !== undefined) facts.description = description
  if (unit !== undefined) facts.unit = unit
  if (enums.length > 0) facts.symbols = enums.flatMap(({ symbols }) => [...symbols])
  if (aliases.length > 0) facts.aliases = [...aliases]
  if (json.deprecated) facts.deprecated = true
  return {
    facts,
    records: definitions.filter(
      (definition) => definition.kind === 'record' && definition.fields.length > 0,
    ) as RecordType[],
  }
}

export function listFields({ root }: AvroSchema): Field[] {
  const fields: Field[] = []
  const listings = new Map<RecordType, Listing[]>()
  const entered = new Set<RecordType>()

  const enter = (record: RecordType, prefix: string): void => {
    if (entered.has(record) || entered.size >= LIMITS.nesting) return
    const depth = entered.size
    const own = listings.get(record) ?? record.fields.map((field) => listingOf(record, field))
    listings.set(record, own)
    entered.add(record)
    for (const { facts, records } of own) {
      if (fields.length >= LIMITS.fields) break
      fields.push({ path: prefix + facts.name, depth, ...facts })
      for (const inner of records) enter(inner, `${prefix}${facts.name}.`)
    }
    entered.delete(record)
  }
  for (const definition of definitionsIn(root)) if (definition.kind === 'record') enter(definition, '')
  return fields
}
