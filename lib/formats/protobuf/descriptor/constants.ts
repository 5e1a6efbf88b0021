// A field's default in the two forms that it takes: a constant in a `.proto` text, and a descriptor's `default_value`.
import { BytesValueSchema, FieldDescriptorProto_Type as Type, type FieldDescriptorProto } from '@bufbuild/protobuf/wkt'
import { fromText } from '@bufbuild/protobuf/txtpb'
import { defaultOf } from '../defaults'
import { Tokens } from '../tokens'
import { fileOf, optionOf, type Field, type ProtoFile, type Span } from '../types'

/** A descriptor that no `.proto` text can say. */
export class UnprintableDescriptor extends Error {}

const ESCAPES = new Map(Object.entries({ '\n': 'n', '\r': 'r', '\t': 't', '"': '"', "'": "'", '\\': '\\' }))
const NUMBER = /^-?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$/

function escaped(character: string): string {
  return `\\${ESCAPES.get(character) ?? character.charCodeAt(0).toString(8).padStart(3, '0')}`
}

export function quoted(text: string): string {
  return `"${text.replace(/[^ -~\u0080-\uffff]|["\\]/g, escaped)}"`
}

/** A value's tokens without the comments between them, which the text format does not have. */
export function valueText(file: ProtoFile, { start, end }: Span): string {
  const parts: string[] = []
  for (const tokens = new Tokens(file.text.slice(start, end)); tokens.token !== '';) parts.push(tokens.next())
  return parts.map((part) => (part === '+' ? '' : part === '-' ? part : `${part} `)).join('')
}

function bytesOf(literal: string): Uint8Array {
  return fromText(BytesValueSchema, `value: ${literal}`).value
}

function escapedBytes(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => String.fromCharCode(byte).replace(/[^ -~]|["'\\]/, escaped)).join('')
}

/** The fewest digits that give the same number, since compilers differ in how many they keep. */
function floatText(number: number, isSingle: boolean): string {
  const value = isSingle ? Math.fround(number) : number
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf'
  if (Object.is(value, -0)) return '-0'
  for (let digits = 1; isSingle && digits < 10; digits++) {
    const short = Number(value.toPrecision(digits))
    if (Math.fround(short) === value) return String(short)
  }
  return String(value)
}

export function defaultValueOf(field: Field): string | undefined {
  const option = optionOf(field, 'default')
  const value = option && defaultOf(field)
  if (!option || value === undefined) return undefined
  const { kind, name } = field.type
  if (kind === 'enum' || name === 'bool') return option.value
  if (typeof value === 'bigint') return String(value)
  if (typeof value === 'number') return floatText(option.value === '-0' ? -0 : value, name === 'float')
  const bytes = bytesOf(valueText(fileOf(field.scope), option))
  return name === 'bytes' ? escapedBytes(bytes) : new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes)
}

function constantOf({ type, typeName, defaultValue: text }: FieldDescriptorProto): string | undefined {
  if (typeName) return /^[A-Za-z_]\w*$/.test(text) ? text : undefined
  if (type === Type.STRING) return quoted(text)
  if (type === Type.BOOL) return /^(true|false)$/.test(text) ? text : undefined
  if (type === Type.FLOAT || type === Type.DOUBLE) {
    if (/^-?(inf|nan)$/.test(text)) return text.replace('-nan', 'nan')
    return NUMBER.test(text) ? floatText(Number(text), type === Type.FLOAT) : undefined
  }
  if (type !== Type.BYTES) return /^-?\d{1,20}$/.test(text) ? String(BigInt(text)) : undefined
  try {
    return `"${escapedBytes(bytesOf(`"${text.replace(/\\.|"/g, (part) => (part === '"' ? '\\"' : part))}"`))}"`
  } catch {
    return undefined
  }
}

export function printDefault(field: FieldDescriptorProto): string {
  const constant = constantOf(field)
  if (constant !== undefined) return constant
  throw new UnprintableDescriptor(`The default of "${field.name}" is not a value of its type.`)
}
