// What two records disagree on, apart from the types of their fields.
import type { Json } from '@/lib/model/json'
import { unitChange } from '../units'
import { renamesIn } from './meaning'
import type { Disagreement, FieldPair } from './mismatch'
import type { Report } from './report'
import { encodedDefault, sourcesOf } from './resolution'
import type { Trail } from './trail'
import { encodeIn, fieldPlace, type RecordField, type RecordType } from './types'

export interface RecordPair {
  reader: RecordType
  writer: RecordType
  trail: Trail
}

export function trailInto(
  { reader, writer, trail }: RecordPair,
  readerField: RecordField,
  writerField: RecordField,
): Trail {
  return { kind: 'field', reader, writer, readerField, writerField, outer: trail }
}

function reportMisread(
  report: Report,
  facts: Disagreement & FieldPair,
  pair: RecordPair,
  readAs: (value: Json) => Json | undefined,
): void {
  const { readerField, writerField } = facts
  const trail = trailInto(pair, readerField, writerField)
  report.add('misread', facts, trail, (witnesses) => {
    const [branch, value] = witnesses.samples.telling(writerField.type, writerField.name, readerField.default) ?? []
    if (!branch || value === undefined) return undefined
    return witnesses.around(trail, { value: encodeIn(writerField.type, branch, value), read: readAs(value) })
  })
}

export function aliasedSource(
  report: Report,
  { reader, writer, trail }: RecordPair,
  readerField: RecordField,
): RecordField | undefined {
  const sources = sourcesOf(readerField, writer)
  if (sources.length > 1) {
    const site = { reader: fieldPlace(reader, readerField), writer: writer.place, name: readerField.name }
    const facts = { kind: 'ambiguous-alias', readerField, sources } as const
    report.add('rejected', facts, trail, (witnesses) => witnesses.rejected(trail, writer), site)
  }
  return sources[0]
}

/** `unfed` are the reader's fields that the writer does not have. */
export function reportUnfed(report: Report, pair: RecordPair, unfed: RecordField[]): void {
  const { reader, writer, trail } = pair
  const readsAll = reader.fields.length - unfed.length >= writer.fields.length
  const renames = readsAll ? undefined : renamesIn(reader, writer, unfed)
  for (const readerField of unfed) {
    const writerField = renames?.get(readerField)
    if (readerField.default === undefined) {
      const facts = { kind: 'missing-field', readerField, renamedFrom: writerField } as const
      const site = {
        reader: fieldPlace(reader, readerField),
        writer: writerField ? fieldPlace(writer, writerField) : writer.place,
        name: readerField.name,
      }
      report.add('rejected', facts, trail, (witnesses) => witnesses.rejected(trail, writer), site)
    } else if (writerField) {
      reportMisread(report, { kind: 'renamed', readerField, writerField }, pair, () => encodedDefault(readerField))
    }
  }
}

export function reportUnit(report: Report, pair: RecordPair, fields: FieldPair): void {
  const change = unitChange(fields.readerField, fields.writerField)
  if (!change) return
  reportMisread(
    report,
    { kind: 'unit', ...fields, ...change },
    pair,
    (value) => `${JSON.stringify(value)} ${change.read}`,
  )
}

/** The witness leaves the field out, as do producers that rely on the default, and versions from before the field. */
export function reportDefault(report: Report, pair: RecordPair, fields: FieldPair): void {
  const { readerField, writerField } = fields
  report.add('misread', { kind: 'default', ...fields }, trailInto(pair, readerField, writerField), (witnesses) => {
    const whole = witnesses.mayCopy(pair.writer) && witnesses.record(pair.reader, pair.writer)
    if (!whole) return undefined
    const { [writerField.name]: _omitted, ...value } = whole.value
    const read = { ...whole.read, [readerField.name]: encodedDefault(readerField) ?? null }
    return witnesses.around(pair.trail, { value, read })
  })
}
