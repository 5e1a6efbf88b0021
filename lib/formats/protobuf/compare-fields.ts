// Two fields of one number.
import type { Json } from '@/lib/model/json'
import { unitChange } from '../units'
import { measureOf } from './annotations'
import { defaultJson, defaultOf } from './defaults'
import { jsonKeyOf } from './json-names'
import { specialSample, wellKnownName } from './json-values'
import type { FieldPair } from './mismatch'
import { holding, type MessagePair, type Report, type Showing } from './report'
import { fieldPlace, type Field, type FieldType, type Message, type ProtoFile } from './types'
import { isBuiltIn } from './well-known'
import { BAD_BYTES, decodes, misreadNumber, sampleAsRead } from './wire'

/** Whether a field changes from one message type to another, where neither is the other under a new name. */
function areOtherTypes(reader: Message, writer: Message): boolean {
  if (reader.localName === writer.localName) return false
  if (isBuiltIn(reader.file) && isBuiltIn(writer.file)) return true
  const knows = ({ file }: Message, { localName }: Message): boolean => namesOf(file).has(localName)
  return knows(reader, writer) && knows(writer, reader)
}

const knownNames = new WeakMap<ProtoFile, Set<string>>()

function namesOf(file: ProtoFile): Set<string> {
  const names = knownNames.get(file) ?? new Set(file.definitions.map(({ localName }) => localName))
  knownNames.set(file, names)
  return names
}

/** Whether it is one field under two names, and not one field's number given to another. */
function isSameField({ reader, writer }: MessagePair, { readerField, writerField }: FieldPair): boolean {
  if (readerField.name === writerField.name || reader.isMapEntry || writer.isMapEntry) return true
  if (reader.fieldsByName.has(jsonKeyOf(writerField)) || writer.fieldsByName.has(jsonKeyOf(readerField))) return false
  if (areOtherTypes(reader, writer)) return false
  const [read, written] = [readerField.type, writerField.type]
  return read.kind === 'scalar' ? read === written : read.kind === written.kind
}

/** A Timestamp and a Duration have the same fields. */
function swapsTimeTypes(reader: FieldType, writer: FieldType): boolean {
  return [wellKnownName(reader), wellKnownName(writer)].sort().join() === 'Duration,Timestamp'
}

function undecodable({ readerField, writerField }: FieldPair, item: Json): Showing {
  const isLengthPrefixed =
    readerField.type.name === 'string' || (readerField.type.kind === 'message' && !readerField.delimited)
  return { value: holding(writerField, writerField.type.name === 'bytes' && isLengthPrefixed ? BAD_BYTES : item) }
}

/** Two items, of which the reader keeps one. */
function twoItems(writerField: Field, item: Json): Json[] {
  const { type, form } = writerField
  if (form !== 'map' || type.kind !== 'message') return [item, item]
  const keyType = type.fields[0]?.type.name
  const keys = keyType === 'string' ? ['a', 'b'] : keyType === 'bool' ? [false, true] : [1, 2]
  return keys.map((key) => ({ ...(item as object), key }))
}

function compareDefaults(report: Report, pair: MessagePair, fields: FieldPair): void {
  const { readerField, writerField } = fields
  if (writerField.required || writerField.label === 'repeated' || readerField.label === 'repeated') return
  const [read, meant] = [defaultOf(readerField), defaultOf(writerField)]
  if (read === undefined || meant === undefined || read === meant || Object.is(read, meant)) return
  // On the wire a default is no bytes at all, so the reader does not get the value that was set.
  report.addBetween('rejected', { kind: 'default', ...fields }, pair, () => ({
    value: {},
    read: holding(readerField, defaultJson(readerField) ?? null),
  }))
}

function compareValues(report: Report, pair: MessagePair, fields: FieldPair, isSame: boolean): void {
  const { readerField, writerField } = fields
  const [read, written] = [readerField.type, writerField.type]
  const shown = (value: Json, as: Json | undefined): Showing => ({
    value: holding(writerField, value),
    read: as === undefined ? {} : holding(readerField, as),
  })
  const misreading =
    read === written || (read.kind === 'enum' && written.kind === 'enum') ? undefined : misreadNumber(read, written)
  if (misreading) {
    const effect = misreading.read === undefined && readerField.required ? 'rejected' : 'misread'
    report.addBetween(effect, { kind: 'number', ...fields, ...misreading }, pair, () =>
      shown(misreading.value, misreading.read),
    )
  }
  if (read !== written && swapsTimeTypes(read, written)) {
    const as =
      read.name === 'Duration' ? `${Date.parse(String(specialSample(written))) / 1000}0s` : '1970-01-01T00:01:30.500Z'
    report.addBetween('misread', { kind: 'time', ...fields }, pair, (item) => shown(item, as))
  }
  const change = isSame ? unitChange(measureOf(readerField), measureOf(writerField)) : undefined
  if (change) {
    report.addBetween('misread', { kind: 'unit', ...fields, ...change }, pair, (item) =>
      shown(item, `${JSON.stringify(item)} ${change.read}`),
    )
  }
  compareDefaults(report, pair, fields)
  if (writerField.omitsZero && readerField.oneof) {
    report.addBetween('rejected', { kind: 'unset-case', ...fields }, pair, () =>
      shown(defaultJson(writerField) ?? null, undefined),
    )
  }
}

/** Returns whether the reader takes the writer's values for this same field, so that their types are worth comparing. */
export function compareFields(report: Report, pair: MessagePair, fields: FieldPair): boolean {
  const { readerField, writerField } = fields
  if (!decodes(readerField, writerField)) {
    report.addBetween('rejected', { kind: 'wire-type', ...fields }, pair, (item) => undecodable(fields, item))
    return false
  }
  const asRead = (item: Json): Showing['read'] => holding(readerField, sampleAsRead(readerField, writerField, item))
  if (writerField.label === 'repeated' && readerField.label !== 'repeated') {
    report.addBetween('rejected', { kind: 'repeated', ...fields }, pair, (item) => ({
      value: holding(writerField, ...twoItems(writerField, item)),
    }))
    return false
  }
  if (writerField.label === 'repeated' && writerField.form !== 'map' && readerField.form === 'map') {
    report.addBetween('misread', { kind: 'map-keys', ...fields }, pair, (item) => {
      const [key, value] = Object.values(item ?? {})
      const read = value === undefined ? undefined : holding(readerField, { key, value })
      return { value: holding(writerField, item, item), read }
    })
  }

  const isSame = isSameField(pair, fields)
  if (!isSame) {
    report.addBetween('misread', { kind: 'other-field', ...fields }, pair, (item) => ({
      value: holding(writerField, item),
      read: asRead(item),
    }))
  } else if (readerField.name !== writerField.name && !pair.reader.isMapEntry && !pair.writer.isMapEntry) {
    const [from, to] = report.byAge(writerField, readerField)
    report.caution(
      { kind: 'renamed', subject: 'The field', from: from.name, to: to.name },
      report.pathOf(pair, to.name),
      fieldPlace(to),
    )
  }
  compareValues(report, pair, fields, isSame)
  return true
}
