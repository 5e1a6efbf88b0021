import type { Json } from '@/lib/model/json'
import { inlineJson } from '../json-text'
import type { Problems } from '../problems'
import { fieldPlace, typeLabel, type AvroSchema, type RecordField, type RecordType } from './types'
import { Validator } from './validate'

const LONG_RANGE = 2n ** 63n

function shown(value: Json): string {
  const text = inlineJson(value)
  return text.length > 60 ? `${text.slice(0, 60)}…` : text
}

/** A double cannot tell the largest long from the number after it, so the digits decide. */
function overflowsLong({ document }: AvroSchema, record: RecordType, field: RecordField): boolean {
  if (field.type.kind !== 'long' || document.wideNumbers.size === 0 || record.place.reference !== undefined)
    return false
  const digits = document.wideNumbers.get(`${fieldPlace(record, field).pointer}/default`) ?? ''
  return /^-?\d+$/.test(digits) && (BigInt(digits) >= LONG_RANGE || BigInt(digits) < -LONG_RANGE)
}

/** Reports each default that does not fit its field, and drops it, since no reader can use it. */
export function checkDefaults(schema: AvroSchema, problems: Problems): void {
  const validator = new Validator('default')
  for (const record of schema.records) {
    for (const field of record.fields) {
      const { name, type, default: value } = field
      if (value === undefined) continue
      const first = type.kind === 'union' ? (type.branches[0] ?? type) : type
      if (!validator.check(first, value) && !overflowsLong(schema, record, field)) continue

      const { pointer, reference } = fieldPlace(record, field)
      const place = { pointer: `${pointer}/default`, reference }
      if (first !== type && !validator.check(type, value)) {
        const message = `The default of "${name}" does not fit the first branch of its union, which Avro before 1.12 refuses.`
        problems.add({ ...place, severity: 'warning', message, fix: 'Put the branch of the default first.' })
      } else {
        const message = `The default of "${name}", ${shown(value)}, is not a valid ${typeLabel(type)}.`
        const fix = value === null ? 'Make the type a union that starts with "null".' : undefined
        problems.add({ ...place, severity: 'error', message, fix })
        field.default = undefined
      }
    }
  }
}
