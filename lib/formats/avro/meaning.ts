// Values that decode, and are then taken for something else.
import type { Json } from '@/lib/model/json'
import { canonicalJson } from '../json-text'
import { findRenames } from '../renames'
import { interpret, sampleDecimal } from './logical-types'
import type { Misreading } from './mismatch'
import { promote, sourcesOf } from './resolution'
import {
  labelWithoutNull,
  logicalOf,
  type Branch,
  type FixedType,
  type PrimitiveType,
  type RecordField,
  type RecordType,
} from './types'

/** The first whole number that a float cannot hold. */
const PAST_FLOAT = 2 ** 24 + 1
/** JSON prints this number with these digits, though the nearest double, which is its value here, ends in 768. */
const PAST_DOUBLE = 1234567890123456800

function losesDigits(reader: Branch, writer: Branch): boolean {
  return writer.kind === 'long' ? reader.kind !== 'long' : writer.kind === 'int' && reader.kind === 'float'
}

/** Whether some value of the writer's type means something else to a reader whose type matches it. */
export function changesMeaning(reader: Branch, writer: Branch): boolean {
  const [readerLogical, writerLogical] = [logicalOf(reader)?.label, logicalOf(writer)?.label]
  // A UUID is the same text without its logical type.
  const isPlainUuid = writerLogical === 'uuid' && readerLogical === undefined && reader.kind === 'string'
  if (readerLogical !== writerLogical && !isPlainUuid) return true
  return losesDigits(reader, writer) || (writer.kind === 'bytes' && reader.kind === 'string')
}

/** A value that shows the change. `sample` is a believable value of the writer's type. */
export function misreadingOf(reader: Branch, writer: Branch, sample: Json): Misreading & { value: Json } {
  const [readerLogical, writerLogical] = [logicalOf(reader), logicalOf(writer)]
  let value = sample
  if (!writerLogical && losesDigits(reader, writer)) {
    if (reader.kind === 'double') return { value: PAST_DOUBLE, meant: PAST_DOUBLE, taken: String(BigInt(PAST_DOUBLE)) }
    value = PAST_FLOAT
  } else if (!writerLogical && writer.kind === 'bytes' && reader.kind === 'string') {
    value = '\xff'
  } else if (!writerLogical && readerLogical?.name === 'uuid' && writer.kind === 'string') {
    value = 'A-1'
  } else if (readerLogical?.precision && writerLogical?.precision && readerLogical.scale === writerLogical.scale) {
    value = sampleDecimal(writer as PrimitiveType | FixedType, true)
  }
  return {
    value,
    meant: interpret(writerLogical, value),
    taken: interpret(readerLogical, promote(reader, writer, value)),
  }
}

export function defaultsDiffer({ default: a }: RecordField, { default: b }: RecordField): boolean {
  if (a === b || a === undefined || b === undefined) return false
  const text = (value: Json): string => canonicalJson({ value, wideNumbers: new Map() })
  return text(a) !== text(b)
}

/** Each of the reader's unfed fields with the writer's unread field that it stands for. */
export function renamesIn(reader: RecordType, writer: RecordType, unfed: RecordField[]): Map<RecordField, RecordField> {
  const member = (field: RecordField, name = field.name): { name: string; type: string; field: RecordField } => ({
    name,
    type: labelWithoutNull(field.type),
    field,
  })
  const written = writer.fields.map((field) => member(field))
  const read = reader.fields.map((field) => member(field, sourcesOf(field, writer)[0]?.name))
  const renames = new Map(findRenames(written, read).map(([from, to]) => [to.field, from.field]))
  // Only a reader's aliases are followed, but a writer's show what it renamed.
  const aliased = new Map(writer.fields.flatMap((field) => field.aliases.map((alias) => [alias, field])))
  for (const field of unfed) {
    const source = aliased.get(field.name)
    if (source && !reader.fieldsByName.has(source.name)) renames.set(field, source)
  }
  return renames
}
