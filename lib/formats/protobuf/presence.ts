// Only proto2 can say that a field is required, so elsewhere a field that must be there is checked by its path.
import { isJsonObject, toPointer, type Json } from '@/lib/model/json'
import type { PayloadProblem } from '../format'
import { jsonKeyOf, jsonNameOf } from './json-names'
import { heldType, type Field, type Message } from './types'
import { isOrdinary } from './validate'

/** A reader cannot tell a zero that is never written from no value. `false` has to be sendable all the same. */
function isUnwritten({ omitsZero, type }: Field, value: Json): boolean {
  if (!omitsZero || type.name === 'bool') return false
  if (type.kind === 'enum') return value === 0 || type.values.some(({ name, number }) => name === value && number === 0)
  return type.name === 'string' || type.name === 'bytes' ? value === '' : Number(value) === 0
}

function* missing(message: Message, value: Json, [name, ...rest]: string[], at: string[]): Generator<string[]> {
  const field = message.fieldsByName.get(name ?? '') ?? message.fields.find((other) => other.name === name)
  if (!field || !isJsonObject(value)) return
  const key = [jsonKeyOf(field), jsonNameOf(field)].find((key) => Object.hasOwn(value, key) && value[key] !== null)
  const member = key === undefined ? undefined : value[key]
  const path = [...at, key ?? field.name]
  const isList = field.label === 'repeated'
  // A list that is left out is empty, and then has no item that could lack the field.
  if (member === undefined || isUnwritten(field, member)) return isList && rest.length > 0 ? undefined : yield path
  const type = heldType(field)
  if (rest.length === 0 || type.kind !== 'message' || !isOrdinary(type)) return
  if (!isList) return yield* missing(type, member, rest, path)
  for (const [index, item] of Object.entries(member ?? {})) yield* missing(type, item, rest, [...path, index])
}

/** Each place where a valid payload lacks the `security` field at that path, or a message on the way to it. */
export function missingSecurityFields(message: Message, payload: Json, path: string): PayloadProblem[] {
  return Array.from(missing(message, payload, path.split('.'), []), (place) => ({
    pointer: toPointer(place),
    message: `"${path}" is tagged security, so it must be set, and to more than a zero that is never written.`,
  }))
}
