import type { SchemaPlace } from '../format'
import type { Scalar } from './scalars'

export const MAX_FIELD_NUMBER = 2 ** 29 - 1
export const MAX_ENUM_NUMBER = 2 ** 31 - 1

export interface Span {
  start: number
  end: number
}

/** An option with a message as its value is flattened, to one entry for each value in it: `(meta).tags`. */
export interface Option extends Span {
  name: string
  value: string
  isString: boolean
  statement: OptionStatement
}

/** One `name = value` as written. The span is that of the value. */
export interface OptionStatement extends Span {
  name: string
}

export interface Declaration extends Span {
  name: string
  /** Where the token before it ends. Its comment lies between there and `start`. */
  gapStart: number
  options: readonly Option[]
}

/** Both ends are included. */
export interface NumberRange extends Span {
  from: number
  to: number
}

export interface Field extends Declaration {
  number: number
  label: 'optional' | 'required' | 'repeated' | undefined
  typeName: string
  oneof: string | undefined
  /** A map's and a group's message is declared by the field itself. */
  form: 'plain' | 'map' | 'group'
  /** Where it is written, which for an extension is not the message that it extends. */
  scope: Scope
  /** The message that an extension extends, as written. */
  extendee: string | undefined
  // Set by linking.
  type: FieldType
  required: boolean
  /** Written between group tags, and not after its length. */
  delimited: boolean
  /** Its zero value is not written, so a reader cannot tell that from no value. */
  omitsZero: boolean
  /** The message that an extension extends. */
  extended?: Message
}

export interface EnumValue extends Declaration {
  number: number
}

interface Definition extends Declaration {
  /** With the messages around it, but not the package. */
  localName: string
  file: ProtoFile
  parent: Scope
  pointer: string
  /** Just inside its opening brace. */
  bodyStart: number
  reserved: NumberRange[]
  reservedNames: Set<string>
}

export interface Message extends Definition {
  kind: 'message'
  /** With the extensions of it, once linked. */
  fields: Field[]
  fieldsByNumber: Map<number, Field>
  fieldsByName: Map<string, Field>
  oneofs: Declaration[]
  messages: Message[]
  enums: Enum[]
  extensions: Field[]
  extensionRanges: NumberRange[]
  isMapEntry: boolean
}

export interface Enum extends Definition {
  kind: 'enum'
  values: EnumValue[]
  /** A reader treats a number that a closed enum does not list as an unknown field. Set by linking. */
  closed: boolean
}

export interface Method extends Declaration {
  streams: [request: boolean, response: boolean]
  typeNames: [request: string, response: string]
  /** Set by linking. */
  types?: (Message | Enum | undefined)[]
}

export interface Service extends Declaration {
  methods: Method[]
}

export interface Import extends Span {
  path: string
  /** `public`, `weak` or `option`. */
  modifier: string | undefined
  /** Set by loading, unless the file is missing or broken. */
  file?: ProtoFile
}

export interface ProtoFile {
  kind: 'file'
  text: string
  /** Its import path. Undefined for the schema's own text. */
  reference: string | undefined
  isWellKnown: boolean
  syntax: 'proto2' | 'proto3' | 'editions'
  package: string
  imports: Import[]
  options: Option[]
  messages: Message[]
  enums: Enum[]
  extensions: Field[]
  services: Service[]
  /** Every message and enum, at any depth, outer ones first. */
  definitions: (Message | Enum)[]
}

export type Scope = ProtoFile | Message
export type FieldType = Scalar | Message | Enum

export interface ProtoSchema {
  file: ProtoFile
  /** The top-level messages that no other message holds. The first is the event. */
  payloads: Message[]
}

/** A field's type, or for a map that of its values. */
export function heldType({ form, type }: Field): FieldType {
  return (form === 'map' && type.kind === 'message' && type.fields[1]?.type) || type
}

export function fileOf(scope: Scope): ProtoFile {
  return scope.kind === 'file' ? scope : scope.file
}

export function fullNameOf(scope: Scope | Enum): string {
  if (scope.kind === 'file') return scope.package
  return scope.file.package ? `${scope.file.package}.${scope.localName}` : scope.localName
}

export function optionOf({ options }: { options: readonly Option[] }, name: string): Option | undefined {
  return options.length === 0 ? undefined : options.find((option) => option.name === name)
}

export function covers(ranges: readonly NumberRange[], number: number): boolean {
  let low = 0
  let high = ranges.length
  // Ranges are kept sorted.
  while (low < high) {
    const middle = (low + high) >> 1
    if ((ranges[middle]?.to ?? 0) < number) low = middle + 1
    else high = middle
  }
  return (ranges[low]?.from ?? Infinity) <= number
}

export function placeOf({ pointer, file }: Message | Enum): SchemaPlace {
  return { pointer, reference: file.reference }
}

export function fieldPlace({ scope, name, extendee }: Field): SchemaPlace {
  // A map's key and value are written in the map's own field.
  if (scope.kind === 'message' && scope.isMapEntry) return placeOf(scope)
  const pointer = `${scope.kind === 'file' ? '' : scope.pointer}/${extendee ? 'extensions' : 'fields'}/${name}`
  return { pointer, reference: fileOf(scope).reference }
}

/** For people: `int32`, `array<Line>`, `map<string, Money>`. */
export function typeLabel({ type, label }: Field): string {
  if (type.kind === 'message' && type.isMapEntry) return `map<${type.fields.map(typeLabel).join(', ')}>`
  return label === 'repeated' ? `array<${type.name}>` : type.name
}
