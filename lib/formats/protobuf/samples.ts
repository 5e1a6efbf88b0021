import type { Json, JsonObject } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import { sampleInteger, sampleNumber, sampleString } from '../sample-values'
import { jsonKeyOf } from './json-names'
import {
  base64Of,
  fieldJson,
  integerJson,
  messageJson,
  specialSample,
  wellKnownName,
  wrappedField,
} from './json-values'
import { heldType, type Field, type FieldType, type Message } from './types'

/** Values in an example, after which its optional fields are left out. */
const EXAMPLE_SIZE = 5000
const EXAMPLE_DEPTH = 20

/** Thrown for a message that always holds itself, or whose smallest value is past the limits. */
class NoValue extends Error {}

/** Undefined where `make` meets a message that has no value. */
export function attempt<T>(make: () => T): T | undefined {
  try {
    return make()
  } catch (error) {
    if (error instanceof NoValue) return undefined
    throw error
  }
}

/** A believable whole number that the type holds, and not its default, which would not be written at all. */
export function sampleWholeNumber(type: FieldType, name: string): bigint {
  if (type.kind === 'enum') return BigInt((type.values[1] ?? type.values[0])?.number ?? 0)
  if (type.kind === 'message' || type.name === 'bool') return 1n
  return BigInt(sampleInteger(name, type.range?.bits === 64))
}

/** Makes values in the JSON encoding. */
export class Samples {
  private valuesLeft = 10 * LIMITS.fields
  private exampleLeft = EXAMPLE_SIZE
  private readonly entered = new Set<Message>()

  /** The fields that a writer must set. */
  required(message: Message): JsonObject {
    if (this.entered.has(message) || this.entered.size > LIMITS.nesting) throw new NoValue()
    // A map's JSON has no way to leave out a key or a value.
    const fields = message.fields.filter(({ required }) => required || message.isMapEntry)
    this.entered.add(message)
    try {
      return Object.fromEntries(fields.map((field) => [jsonKeyOf(field), fieldJson(field, [this.smallest(field)])]))
    } finally {
      this.entered.delete(message)
    }
  }

  /** The required fields, and the first field that is not a message, so that the value is recognisable. */
  telling(message: Message): Json {
    const [key, value] = message.fields
    if (message.isMapEntry && key && value) return { key: this.item(key), value: this.item(value) }
    const field = message.fields.find(({ type }) => type.kind !== 'message')
    const shown = field && { [jsonKeyOf(field)]: fieldJson(field, [this.smallest(field)]) }
    return messageJson(message, { ...shown, ...this.required(message) })
  }

  /** One item of the field. */
  item(field: Field): Json {
    return field.type.kind === 'message' ? this.telling(field.type) : this.smallest(field)
  }

  /** With every field set, but for the first only of each oneof. A recursive type is not entered twice. */
  full(message: Message, outer: readonly Message[] = []): Json {
    const inside = [...outer, message]
    const oneofs = new Set<string>()
    const members = message.fields.flatMap((field) => {
      const { type, oneof, extendee } = field
      const held = heldType(field)
      const isTooFar = held.kind === 'message' && (inside.includes(held) || inside.length > EXAMPLE_DEPTH)
      if (isTooFar || extendee || (oneof && oneofs.has(oneof)) || this.exampleLeft-- <= 0) return []
      const isPlain = type.kind === 'message' && !wellKnownName(type)
      const item = attempt(() => (isPlain ? this.full(type, inside) : this.smallest(field)))
      if (item === undefined) return []
      if (oneof) oneofs.add(oneof)
      return [[jsonKeyOf(field), fieldJson(field, [item])] as const]
    })
    const value = Object.fromEntries(members)
    return { ...value, ...this.required(message), ...value }
  }

  private smallest({ type, name }: Pick<Field, 'type' | 'name'>): Json {
    if (this.valuesLeft-- <= 0) throw new NoValue()
    if (type.kind === 'message') {
      const wrapped = wrappedField(type)
      return specialSample(type) ?? (wrapped ? this.smallest({ type: wrapped.type, name }) : this.required(type))
    }
    if (type.kind === 'enum' || type.range) return integerJson(type, sampleWholeNumber(type, name))
    if (type.name === 'bytes') return base64Of('data')
    return type.name === 'string' ? sampleString(name) : sampleNumber(name)
  }
}
