import { isJsonObject, toPointer, type Json, type JsonObject } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import type { PayloadProblem } from '../format'
import { expectedButFound } from '../wording'
import { jsonKeyOf, jsonNameOf } from './json-names'
import { wellKnownName, wrappedField } from './json-values'
import type { Scalar } from './scalars'
import type { Enum, Field, FieldType, Message } from './types'

const NUMBER = /^-?\d+(\.\d+)?([eE][+-]?\d+)?$/
const BASE64 = /^[\w+/-]*={0,2}$/
const TIMESTAMP = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?(Z|[+-]\d\d:\d\d)$/
const DURATION = /^-?\d{1,12}(\.\d{1,9})?s$/
const FLOAT_MAX = 3.4028235677973366e38
const NON_FINITE: Json[] = ['NaN', 'Infinity', '-Infinity']

/** The well-known types that JSON writes in a form of their own. */
const SPECIAL_FORMS = new Map<string | undefined, [wanted: string, fits: (value: Json) => boolean]>([
  [
    'Timestamp',
    [
      'an RFC 3339 time',
      (value) => typeof value === 'string' && TIMESTAMP.test(value) && !Number.isNaN(Date.parse(value)),
    ],
  ],
  ['Duration', ['a duration such as "1.5s"', (value) => typeof value === 'string' && DURATION.test(value)]],
  ['FieldMask', ['a string of paths', (value) => typeof value === 'string']],
  ['Struct', ['an object', isJsonObject]],
  ['ListValue', ['an array', Array.isArray]],
  ['Value', ['any value', () => true]],
  ['NullValue', ['null', (value) => value === null || value === 'NULL_VALUE' || value === 0]],
  [
    'Any',
    [
      'an object with "@type"',
      (value) => isJsonObject(value) && (typeof value['@type'] === 'string' || Object.keys(value).length === 0),
    ],
  ],
])

export function fitsScalar({ name, range }: Scalar, value: Json): boolean {
  if (name === 'string') return typeof value === 'string'
  if (name === 'bool') return typeof value === 'boolean'
  if (name === 'bytes')
    return typeof value === 'string' && BASE64.test(value) && value.replace(/=+$/, '').length % 4 !== 1
  if (typeof value !== 'number' && !(typeof value === 'string' && NUMBER.test(value)))
    return !range && NON_FINITE.includes(value)
  const number = Number(value)
  if (!range) return Math.abs(number) <= (name === 'float' ? FLOAT_MAX : Number.MAX_VALUE)
  if (!Number.isInteger(number)) return false
  const exact = typeof value === 'string' && /^-?\d+$/.test(value) ? BigInt(value) : number
  return exact >= range.min && exact <= range.max
}

export function fitsEnum({ values, closed }: Enum, value: Json): boolean {
  if (typeof value === 'number' && !closed) return value === (value | 0)
  return values.some(({ name, number }) => value === name || value === number)
}

/** Whether JSON writes it as an object of its fields, or an enum as a name. */
export function isOrdinary(type: FieldType): boolean {
  return !SPECIAL_FORMS.has(wellKnownName(type)) && !wrappedField(type)
}

const fieldsByJsonName = new WeakMap<Message, Map<string, Field>>()

export function fieldFor(message: Message, key: string): Field | undefined {
  let fields = fieldsByJsonName.get(message)
  if (!fields) {
    const named = message.fields.filter(({ extendee }) => !extendee).map((field) => [jsonNameOf(field), field] as const)
    fieldsByJsonName.set(message, (fields = new Map([...named, ...message.fieldsByName])))
  }
  return fields.get(key)
}

class Validator {
  readonly problems: PayloadProblem[] = []
  private readonly path: (string | number)[] = []

  value(type: FieldType, value: Json): void {
    if (type.kind === 'scalar') return fitsScalar(type, value) ? undefined : this.expected(type.name, value)
    const [wanted, fits] = SPECIAL_FORMS.get(wellKnownName(type)) ?? []
    const wrapped = wrappedField(type)
    if (wanted && fits) {
      if (!fits(value)) this.expected(wanted, value)
    } else if (type.kind === 'enum') {
      if (!fitsEnum(type, value))
        this.expected(
          `one of ${type.values
            .slice(0, 20)
            .map(({ name }) => name)
            .join(', ')}`,
          value,
        )
    } else if (wrapped) this.value(wrapped.type, value)
    else if (!isJsonObject(value)) this.expected(type.name, value)
    else if (this.path.length >= LIMITS.nesting) this.report(`Nesting is limited to ${LIMITS.nesting} levels.`)
    else this.message(type, value)
  }

  private message(message: Message, members: JsonObject): void {
    /** Each field that is set, or its oneof, with the key that set it. */
    const set = new Map<Field | string, string>()
    for (const [key, member] of Object.entries(members)) {
      const field = fieldFor(message, key)
      if (member === undefined || (member === null && field)) continue
      this.path.push(key)
      const rival = field && set.get(field.oneof ?? field)
      if (!field) this.report(`"${key}" is not a field of ${message.name}.`)
      else if (rival !== undefined) this.report(`Only one of "${rival}" and "${key}" can be set.`)
      else this.field(field, member)
      if (field) set.set(field.oneof ?? field, key)
      this.path.pop()
    }
    for (const field of message.fields) {
      if (field.required && !set.has(field))
        this.report(`The required field "${field.name}" is missing.`, jsonKeyOf(field))
    }
  }

  private field({ type, label, form }: Field, value: Json): void {
    if (label !== 'repeated') return this.value(type, value)
    const [key, item] = form === 'map' && type.kind === 'message' ? type.fields : []
    if (key ? !isJsonObject(value) : !Array.isArray(value)) return this.expected(key ? 'an object' : 'an array', value)
    for (const [name, member] of Object.entries(value as JsonObject)) {
      this.path.push(name)
      if (key) this.value(key.type, key.type.name === 'bool' && /^(true|false)$/.test(name) ? true : name)
      this.value(item?.type ?? type, member)
      this.path.pop()
    }
  }

  private expected(wanted: string, value: Json): void {
    this.report(expectedButFound(wanted, value))
  }

  private report(message: string, ...below: string[]): void {
    this.problems.push({ pointer: toPointer([...this.path, ...below]), message })
  }
}

/** By the JSON mapping: a field goes by its name or its JSON name, and null leaves it unset. */
export function validateMessage(message: FieldType, payload: Json): PayloadProblem[] {
  const validator = new Validator()
  validator.value(message, payload)
  return validator.problems
}
