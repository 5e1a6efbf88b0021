// What becomes of one field's bytes in a reader whose field of that number has another type.
import type { Json } from '@/lib/model/json'
import { base64Of, integerJson } from './json-values'
import { sampleWholeNumber } from './samples'
import { INT32, type Scalar } from './scalars'
import type { Enum, Field, FieldType } from './types'

/** Not valid as UTF-8, nor as the start of a message. */
export const BAD_BYTES = '/w=='

function encodingOf({ type, delimited }: Field): string {
  if (type.kind === 'message') return delimited ? 'group' : 'message'
  return type.kind === 'enum' ? 'varint' : type.encoding
}

/** Whether the reader decodes whatever the writer's type holds. Bytes can hold any string or message. */
export function decodes(reader: Field, writer: Field): boolean {
  const [read, written] = [encodingOf(reader), encodingOf(writer)]
  return read === written || (read === 'bytes' && (written === 'string' || written === 'message'))
}

function scalarOf(type: Scalar | Enum): Scalar {
  return type.kind === 'enum' ? INT32 : type
}

/** Casts as decoders do: high bits are cut off, and the sign is whatever remains. */
function cast({ range, encoding }: Scalar, value: bigint): bigint {
  if (!range) return value
  if (range.bits === 1) return value === 0n ? 0n : 1n
  if (encoding !== 'zigzag') return range.signed ? BigInt.asIntN(range.bits, value) : BigInt.asUintN(range.bits, value)
  const bits = BigInt.asUintN(range.bits, (value << 1n) ^ (value >> 63n))
  return (bits >> 1n) ^ -(bits & 1n)
}

/** Believable numbers that lie just outside one type or another. */
const AWKWARD_NUMBERS = [2n, -1n, 3_000_000_000n, 5_000_000_000n, 10_000_000_000_000_000_000n]

export interface Misreading {
  value: Json
  /** Undefined when the reader drops it. */
  read: Json | undefined
}

/** A whole number that the writer can write and the reader takes for another, or drops. Two enums are not compared here. */
export function misreadNumber(reader: FieldType, writer: FieldType): Misreading | undefined {
  if (reader.kind === 'message' || writer.kind === 'message') return undefined
  const { range } = scalarOf(writer)
  if (!range) return undefined
  const listed =
    reader.kind === 'enum' && reader.closed ? new Set(reader.values.map(({ number }) => BigInt(number))) : undefined
  const unlisted = listed ? Array.from({ length: listed.size + 1 }, (_, number) => BigInt(number)) : []
  const candidates =
    writer.kind === 'enum'
      ? writer.values.map(({ number }) => BigInt(number))
      : [...unlisted, ...AWKWARD_NUMBERS].filter((number) => number >= range.min && number <= range.max)
  for (const number of candidates) {
    const read = cast(scalarOf(reader), number)
    if (listed && !listed.has(read)) return { value: integerJson(writer, number), read: undefined }
    if (read !== number) return { value: integerJson(writer, number), read: integerJson(reader, read) }
  }
  return undefined
}

/** How the reader shows a sample of the writer's field, whose type it decodes. */
export function sampleAsRead(reader: Field, writer: Field, sample: Json): Json {
  const { type } = reader
  if (type.name === 'bytes' && writer.type.name === 'string') return base64Of(String(sample))
  if (type.kind === 'message' || writer.type.kind === 'message' || !scalarOf(type).range) return sample
  return integerJson(type, cast(scalarOf(type), sampleWholeNumber(writer.type, writer.name)))
}
