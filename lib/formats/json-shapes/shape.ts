// JSON Schema and JSON Structure both compile to shapes. A shape is a set of JSON values, given by rules that all hold.
import { toPointer, type Json, type JsonObject } from '@/lib/model/json'
import type { SchemaPlace } from '../format'
import type { Pattern } from './patterns/pattern'

/** Every JSON value is of exactly one kind. A set of kinds is their sum. */
export const Kind = { string: 1, integer: 2, fraction: 4, boolean: 8, object: 16, array: 32, null: 64 } as const
export const NUMBER = Kind.integer | Kind.fraction
export const ANY_KIND = 127

export function kindOf(value: Json): number {
  if (typeof value === 'string') return Kind.string
  if (typeof value === 'number') return value % 1 === 0 ? Kind.integer : Kind.fraction
  if (typeof value === 'boolean') return Kind.boolean
  if (value === null) return Kind.null
  return Array.isArray(value) ? Kind.array : Kind.object
}

/** Digits are kept as text for the numbers that JSON Structure writes as strings. */
export type Numeral = number | string

// Each group of rules speaks only of values of its own kind, and lets the others through.

export class NumberRules {
  minimum?: Numeral
  exclusiveMinimum?: Numeral
  maximum?: Numeral
  exclusiveMaximum?: Numeral
  multipleOf?: Numeral
  notMultipleOf?: Numeral
}

export class StringRules {
  minLength = 0
  maxLength = Infinity
  /** What a built-in type or format looks like. */
  syntax?: Pattern
  pattern?: Pattern
  unmatched?: Pattern
  /** The string is a decimal number that obeys these. */
  numeric?: NumberRules
}

/** How many of the items, from an index on, have a shape. */
export interface ItemCount {
  shape: Shape
  from: number
  min: number
  max: number
}

export const NO_SHAPES: readonly Shape[] = []
export const NO_NAMES: ReadonlySet<string> = new Set()
const NO_PROPERTIES: ReadonlyMap<string, Shape> = new Map()

export class ArrayRules {
  prefix = NO_SHAPES
  rest?: Shape
  minItems = 0
  maxItems = Infinity
  /** True when no two items are equal, false when some two are. */
  unique?: boolean
  contains?: ItemCount
  /** What a tuple calls its elements. */
  names?: readonly string[]
}

export interface PatternProperty {
  pattern: Pattern
  shape: Shape
}

export class ObjectRules {
  /** By their names on the wire. */
  properties = NO_PROPERTIES
  required = NO_NAMES
  patterns?: readonly PatternProperty[]
  additional?: Shape
  names?: Shape
  minProperties = 0
  maxProperties = Infinity
  /** At least one property has such a name and value. */
  some?: { name: Shape; value: Shape }
}

export interface Conditional {
  if: Shape
  then?: Shape
  else?: Shape
  /** Set when the condition is only that this property is present. */
  trigger?: string
}

export class Logic {
  /** The target of a reference is one of these. */
  all = NO_SHAPES
  any?: readonly Shape[]
  /** The names of the members of `any`, where the first that matches decides what a value means. */
  ordered?: readonly string[]
  one?: readonly Shape[]
  not?: Shape
  conditionals?: readonly Conditional[]
  excluded?: readonly Json[]
  unevaluatedProperties?: Shape
  unevaluatedItems?: Shape
  /** Since 2020-12, the items that match `contains` count as evaluated. */
  containsEvaluates?: boolean
}

/** What does not restrict a value, but says how to read it. */
export class Meaning {
  default?: Json
  unit?: string
  currency?: string
  format?: string
  encoding?: string
  compression?: string
  mediaType?: string
  /** As in Avro, such as `timestamp-millis`. */
  logical?: string
  scale?: number
  precision?: number
}

let shapesMade = 0

export class Shape {
  readonly id = shapesMade++
  kinds = ANY_KIND
  values?: readonly Json[]
  /** The members of the union that `values` was made from. They add only their annotations. */
  constants?: readonly Shape[]
  number?: NumberRules
  string?: StringRules
  array?: ArrayRules
  object?: ObjectRules
  logic?: Logic
  meaning?: Meaning
  /** JSON Structure's name for the type. */
  typeName?: string
  /** Its own type, those that it inherits from, and its add-ins. It has the tags of all. */
  relatives?: readonly JsonObject[]
  /** Kept by the functions that work them out. */
  knownParts?: readonly Shape[]
  knownNegation?: Shape
  private knownPlace?: SchemaPlace

  /** The place is kept as a chain, since only findings need it spelled out. */
  constructor(
    readonly node?: JsonObject,
    readonly parent?: Shape | SchemaPlace,
    readonly keyword?: string,
    readonly key?: string | number,
  ) {}

  place(...inner: (string | number)[]): SchemaPlace {
    if (!this.knownPlace) {
      const outer = this.parent instanceof Shape ? this.parent.place() : (this.parent ?? { pointer: '' })
      const steps = [this.keyword, this.key].filter((step) => step !== undefined)
      this.knownPlace = { ...outer, pointer: outer.pointer + toPointer(steps) }
    }
    return inner.length === 0
      ? this.knownPlace
      : { ...this.knownPlace, pointer: this.knownPlace.pointer + toPointer(inner) }
  }
}

interface Description {
  kinds?: number
  values?: readonly Json[]
  number?: Partial<NumberRules>
  string?: Partial<StringRules>
  array?: Partial<ArrayRules>
  object?: Partial<ObjectRules>
  logic?: Partial<Logic>
}

/** A shape that no text spells out. With `at`, findings about it point to that shape. */
export function shapeOf({ kinds, values, number, string, array, object, logic }: Description, at?: Shape): Shape {
  const shape = new Shape(undefined, at)
  shape.kinds = kinds ?? ANY_KIND
  shape.values = values
  shape.number = number && Object.assign(new NumberRules(), number)
  shape.string = string && Object.assign(new StringRules(), string)
  shape.array = array && Object.assign(new ArrayRules(), array)
  shape.object = object && Object.assign(new ObjectRules(), object)
  shape.logic = logic && Object.assign(new Logic(), logic)
  return shape
}

export const ANYTHING = shapeOf({})
export const NOTHING = shapeOf({ kinds: 0 })

export function allOf(shapes: readonly Shape[]): Shape {
  return (shapes.length === 1 && shapes[0]) || shapeOf({ logic: { all: shapes } })
}

/** Always the same object for one shape, which lets the solver recognise a question that it is already working on. */
export function not(shape: Shape): Shape {
  if (!shape.knownNegation) {
    shape.knownNegation = shapeOf({ logic: { not: shape } })
    shape.knownNegation.knownNegation = shape
  }
  return shape.knownNegation
}

export function withProperty(name: string, value?: Shape): Shape {
  const properties = value ? new Map([[name, value]]) : NO_PROPERTIES
  return shapeOf({ kinds: Kind.object, object: { properties, required: new Set([name]) } })
}

export function withoutProperty(name: string): Shape {
  return shapeOf({ kinds: Kind.object, object: { properties: new Map([[name, NOTHING]]) } })
}

export function withEntry(name: Shape, value: Shape): Shape {
  return shapeOf({ kinds: Kind.object, object: { some: { name, value } } })
}

export function withItem(index: number, item: Shape): Shape {
  const prefix = [...Array<Shape>(index).fill(ANYTHING), item]
  return shapeOf({ kinds: Kind.array, array: { prefix, minItems: index + 1 } })
}

export function withSomeItem(from: number, shape: Shape): Shape {
  return shapeOf({ kinds: Kind.array, array: { contains: { shape, from, min: 1, max: Infinity } } })
}
