// What only a whole message shows: fields with no counterpart, required fields and oneofs.
import { findRenames } from '../renames'
import { reportLostReservations } from './cautions'
import { jsonKeyOf } from './json-names'
import type { FieldPair } from './mismatch'
import { holding, type MessagePair, type Report } from './report'
import { covers, fieldPlace, placeOf, typeLabel, type Field, type Message } from './types'

/** `unread` are the writer's fields whose numbers the reader does not know. */
function compareUnread(report: Report, pair: MessagePair, unread: Field[]): void {
  const { reader, writer } = pair
  const [, next] = report.byAge(writer, reader)
  const dropped = (effect: 'rejected' | 'misread', kind: 'renumbered' | 'replaced', fields: FieldPair): void =>
    report.addBetween(effect, { kind, ...fields }, pair, (item) => ({
      value: holding(fields.writerField, item),
      read: {},
    }))
  const isRetired = ({ readerField, writerField }: FieldPair): boolean =>
    covers(next.reserved, report.byAge(writerField, readerField)[0].number)

  for (const writerField of unread) {
    const readerField = reader.fieldsByName.get(jsonKeyOf(writerField))
    if (!readerField) continue
    const fields = { readerField, writerField }
    // Reserving the old number is how a field is given another type on purpose.
    if (!isRetired(fields)) dropped('rejected', 'renumbered', fields)
    else if (typeLabel(readerField) === typeLabel(writerField)) dropped('misread', 'renumbered', fields)
  }

  if (reader.fields.length === writer.fields.length - unread.length) return
  const member = (field: Field): { name: string; type: string; field: Field } => {
    const counterpart = writer.fieldsByNumber.get(field.number)
    return { name: (counterpart ?? field).name, type: typeLabel(field), field }
  }
  for (const [from, to] of findRenames(writer.fields.map(member), reader.fields.map(member))) {
    const fields = { readerField: to.field, writerField: from.field }
    if (!isRetired(fields)) dropped('misread', 'replaced', fields)
  }
}

function compareRequired(report: Report, pair: MessagePair): void {
  for (const readerField of pair.reader.fields) {
    if (!readerField.required) continue
    const writerField = pair.writer.fieldsByNumber.get(readerField.number)
    if (writerField?.required) continue
    const site = {
      field: report.pathOf(pair, readerField.name),
      reader: fieldPlace(readerField),
      writer: writerField ? fieldPlace(writerField) : placeOf(pair.writer),
    }
    report.add('rejected', { kind: 'required', readerField, isInWriter: !!writerField }, site, () =>
      report.witness(pair, { value: {} }),
    )
  }
}

/** A reader keeps one field of a oneof, so the writer must never set two of them. */
function compareOneofs(report: Report, pair: MessagePair): void {
  const firstMembers = new Map<string, Field>()
  const broken = new Set<string>()
  const moved: Field[] = []
  for (const readerField of pair.reader.fields) {
    const { oneof, number } = readerField
    const writerField = pair.writer.fieldsByNumber.get(number)
    if (writerField && writerField.oneof !== oneof) moved.push(report.byAge(writerField, readerField)[1])
    if (!writerField || !oneof || broken.has(oneof)) continue
    const first = firstMembers.get(oneof)
    if (!first) firstMembers.set(oneof, writerField)
    if (!first || (first.oneof && first.oneof === writerField.oneof)) continue
    broken.add(oneof)
    report.add(
      'rejected',
      { kind: 'oneof', oneof, fields: [first, writerField] },
      report.siteOf(pair, { readerField, writerField }),
      () => {
        const members = [first, writerField].map((field) => holding(field, report.samples.item(field)))
        return report.witness(pair, { value: { ...members[0], ...members[1] } })
      },
    )
  }
  if (broken.size > 0) return
  for (const field of moved)
    report.caution({ kind: 'oneof-moved', name: field.name }, report.pathOf(pair, field.name), fieldPlace(field))
}

function compareNumbersOverTime(report: Report, pair: MessagePair, old: Message, next: Message): void {
  reportLostReservations(report, old, next, pair.prefix.slice(0, -1))
  for (const field of old.fields) {
    const { name, number } = field
    if (next.fieldsByNumber.has(number) || covers(next.reserved, number) || covers(next.extensionRanges, number))
      continue
    if (!next.fieldsByName.has(name))
      report.caution({ kind: 'deleted', owner: next, name, number }, report.pathOf(pair, name), placeOf(next))
  }
  if (old.reserved.length === 0) return
  for (const field of next.fields) {
    if (!covers(old.reserved, field.number)) continue
    const site = { field: report.pathOf(pair, field.name), reader: fieldPlace(field), writer: fieldPlace(field) }
    // Only the new schema can write it. The old events that hold this number come from a version before both.
    report.add('misread', { kind: 'reserved-reused', name: field.name, number: field.number }, site, () =>
      next === pair.writer
        ? report.witness(pair, { value: holding(field, report.samples.item(field)), read: {} })
        : undefined,
    )
  }
}

export function compareMessages(report: Report, pair: MessagePair, unread: Field[]): void {
  const { reader, writer } = pair
  if (unread.length > 0) compareUnread(report, pair, unread)
  compareRequired(report, pair)
  if (reader.oneofs.length + writer.oneofs.length > 0) compareOneofs(report, pair)
  compareNumbersOverTime(report, pair, ...report.byAge(writer, reader))
}
