// Values that decode, and are then taken for something else.
import { isJsonObject, type Json } from '@/lib/model/json'
import { canonicalDocument } from '../json-text'
import { findRenames } from '../renames'
import { interpret, sampleDecimal } from './logical-types'
import type { Misreading } from './mismatch'
import { promote, sourcesOf } from './resolution'
import {
  branchesOf,
  labelWithoutNull,
  logicalOf,
  type AvroType,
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

/** Records inside a default that are compared field by field. Deeper ones must be spelled alike. */
const DEFAULT_DEPTH = 4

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

/** A record's default is held against what the reader makes of the writer's, so it may gain and lose fields with its type. */
function valuesDiffer(
  reader: AvroType,
  read: Json | undefined,
  writer: AvroType,
  meant: Json | undefined,
  depth: number,
): boolean {
  if (read === meant) return false
  const [readerRecord, writerRecord] = [reader, writer].map((type) =>
    branchesOf(type).find(({ kind }) => kind !== 'null'),
  )
  if (
    readerRecord?.kind !== 'record' ||
    writerRecord?.kind !== 'record' ||
    !isJsonObject(read) ||
    !isJsonObject(meant) ||
    depth === 0
  ) {
    const text = (value: Json = null): string => canonicalDocument({ value, wideNumbers: new Map() })
    return text(read) !== text(meant)
  }
  // A member that both leave to its own default is compared with that field.
  return readerRecord.fields.some((field) => {
    const [source] = sourcesOf(field, writerRecord)
    const [isRead, isMeant] = [Object.hasOwn(read, field.name), !!source && Object.hasOwn(meant, source.name)]
    const expected = isMeant ? meant[source?.name ?? ''] : (source ?? field).default
    if ((!isRead && !isMeant) || expected === undefined) return false
    return valuesDiffer(
      field.type,
      isRead ? read[field.name] : field.default,
      (source ?? field).type,
      expected,
      depth - 1,
    )
  })
}

export function defaultsDiffer(reader: RecordField, writer: RecordField): boolean {
  if (reader.default === undefined || writer.default === undefined) return false
  return valuesDiffer(reader.type, reader.default, writer.type, writer.default, DEFAULT_DEPTH)
}

/** Each of the reader's unfed fields with the writer's unread field that it stands for. */
export function renamesIn(reader: RecordType, writer: RecordType, unfed: RecordField[]): Map<RecordField, RecordField> {
  const member = (field: RecordField, name = field.name): { name: string; type: string; field: RecordField } => ({
    name,
    type: labelWithoutNull(field.type),
    field,
  })
  const unfedTypes = new Set(unfed.map(({ type }) => labelWithoutNull(type)))
  const renames = new Map<RecordField, RecordField>()
  // A rename keeps its type, which rules most removals out before any names are compared.
  if (
    writer.fields.some(({ name, type }) => !reader.fieldsByName.has(name) && unfedTypes.has(labelWithoutNull(type)))
  ) {
    const written = writer.fields.map((field) => member(field))
    const read = reader.fields.map((field) =>
      member(field, field.aliases.length > 0 ? sourcesOf(field, writer)[0]?.name : undefined),
    )
    for (const [from, to] of findRenames(written, read)) renames.set(to.field, from.field)
  }
  // Only a reader's aliases are followed, but a writer's show what it renamed.
  const aliased = new Map<string, RecordField>()
  for (const field of writer.fields) for (const alias of field.aliases) aliased.set(alias, field)
  for (const field of unfed) {
    const source = aliased.get(field.name)
    if (source && !reader.fieldsByName.has(source.name)) renames.set(field, source)
  }
  return renames
}
