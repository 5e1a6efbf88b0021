import type { Witness } from '@/lib/model/finding'
import type { Json } from '@/lib/model/json'
import { findRespellings, wordsOf } from '../renames'
import { reportLostReservations } from './cautions'
import { holding, type MessagePair, type Report } from './report'
import { covers, placeOf, type Enum, type EnumValue } from './types'
import type { SchemaPlace } from '../format'

function valuePlace(owner: Enum, value: EnumValue | undefined): SchemaPlace {
  return value ? { ...placeOf(owner), pointer: `${owner.pointer}/values/${value.name}` } : placeOf(owner)
}

/** `COLOUR_RED` in the enum `Colour` is `red`. */
function bareName(owner: Enum, { name }: EnumValue): string {
  const [words, prefix] = [wordsOf(name).join('_'), `${wordsOf(owner.name).join('_')}_`]
  return words.startsWith(prefix) ? words.slice(prefix.length) : words
}

function isRespelling(written: string, read: string): boolean {
  return written === read || findRespellings([written], [read]).length > 0
}

function index({ values }: Enum): { byName: Map<string, EnumValue>; byNumber: Map<number, EnumValue> } {
  return {
    byName: new Map(values.map((value) => [value.name, value])),
    // Of several names for one number, the first counts.
    byNumber: new Map(values.toReversed().map((value) => [value.number, value])),
  }
}

function areAlike(reader: Enum, writer: Enum): boolean {
  const same = ({ name, number }: EnumValue, at: number): boolean =>
    name === reader.values[at]?.name && number === reader.values[at].number
  return reader.values.length === writer.values.length && writer.values.every(same)
}

/** `use` is the pair of fields that hold the enums. An enum that no field holds is its own payload. */
export function compareEnums(report: Report, reader: Enum, writer: Enum, use?: MessagePair['outer']): void {
  const field = use ? report.siteOf(use.pair, use).field : reader.localName
  const [old, next] = report.byAge(writer, reader)
  reportLostReservations(report, old, next, field)
  if (areAlike(reader, writer)) return
  const [readerIndex, writerIndex] = [index(reader), index(writer)]
  const [oldIndex, nextIndex] = report.byAge(writerIndex, readerIndex)
  const witness = (value: Json, read: Json | undefined, fails = false): Witness | undefined => {
    if (!use) return { value, read }
    const shown = fails ? undefined : read === undefined ? {} : holding(use.readerField, read)
    return report.witness(use.pair, { value: holding(use.writerField, value), read: shown })
  }

  for (const value of writer.values) {
    const { name, number } = value
    const namesake = readerIndex.byName.get(name)
    if (namesake?.number === number) continue
    const readAs = readerIndex.byNumber.get(number)
    const facts = { kind: 'enum-value', value, readAs, movedTo: namesake?.number } as const
    const site = { field, reader: valuePlace(reader, namesake ?? readAs), writer: valuePlace(writer, value) }
    if (readAs) {
      const hasMoved = namesake !== undefined || (writerIndex.byName.get(readAs.name)?.number ?? number) !== number
      const isOtherEnum =
        reader.localName !== writer.localName &&
        number !== 0 &&
        !isRespelling(bareName(writer, value), bareName(reader, readAs))
      if (hasMoved || isOtherEnum)
        report.add(isOtherEnum ? 'rejected' : 'misread', facts, site, () => witness(name, readAs.name))
      else if (!writerIndex.byName.has(readAs.name)) {
        const [from, to] = report.byAge(value, readAs)
        report.caution(
          { kind: 'renamed', subject: 'The enum value', from: from.name, to: to.name },
          field,
          valuePlace(next, to),
        )
      }
    } else if (namesake || (reader.closed && use?.readerField.required)) {
      const fails = reader.closed && use?.readerField.required
      report.add('rejected', facts, site, () => witness(name, reader.closed ? undefined : number, fails))
    } else if (reader.closed && use && !covers(reader.reserved, number)) {
      report.add('misread', facts, site, () => witness(name, undefined))
    }
  }

  for (const { name, number } of oldIndex.byNumber.values()) {
    if (nextIndex.byNumber.has(number) || nextIndex.byName.has(name) || covers(next.reserved, number)) continue
    report.caution({ kind: 'deleted', owner: next, name, number }, field, placeOf(next))
  }
  for (const value of next.values) {
    if (!covers(old.reserved, value.number)) continue
    const site = { field, reader: valuePlace(next, value), writer: valuePlace(next, value) }
    const facts = { kind: 'reserved-reused', name: value.name, number: value.number } as const
    report.add('misread', facts, site, next === writer ? () => witness(value.name, value.number) : undefined)
  }
}
