import { LIMITS } from '@/lib/model/limits'
import type { Direction } from '../format'
import { TypePairs } from '../type-pairs'
import { reportFileChanges } from './cautions'
import { compareEnums } from './compare-enums'
import { compareFields } from './compare-fields'
import { compareMessages } from './compare-messages'
import { pathPrefix } from './fields'
import type { FieldPair, ProtoMismatch } from './mismatch'
import { Report, type MessagePair } from './report'
import { placeOf, type Enum, type Field, type Message, type ProtoSchema } from './types'

/** True of nearly every field, and cheap to see. */
function isUnchanged(reader: Field, writer: Field): boolean {
  const isSameShape = reader.name === writer.name && reader.type === writer.type && reader.label === writer.label
  const isSameOnWire = reader.delimited === writer.delimited && reader.oneof === writer.oneof
  return isSameShape && isSameOnWire && reader.options.length + writer.options.length === 0
}

/** Every pair of types is settled once, breadth first, so recursion ends and each break is found on its shortest path. */
class Comparison {
  readonly report: Report
  private readonly pairs = new TypePairs<Message | Enum>()
  private pending: MessagePair[] = []

  constructor(
    private readonly reader: ProtoSchema,
    private readonly writer: ProtoSchema,
    direction: Direction,
  ) {
    this.report = new Report(direction)
    const namesakes = new Map(reader.file.definitions.map((definition) => [definition.localName, definition]))
    const writerNames = new Set(writer.file.messages.map(({ name }) => name))
    const readerIndexes = new Map(reader.file.messages.map(({ name }, index) => [name, index]))
    const payloads = new Set(writer.payloads)
    writer.file.messages.forEach((message, index) => {
      const occupant = reader.file.messages[index]
      const movedTo = readerIndexes.get(message.name)
      const isRenamed = movedTo === undefined && occupant !== undefined && !writerNames.has(occupant.name)
      if (payloads.has(message)) this.payload(message, index, isRenamed ? index : movedTo)
      else if (movedTo !== undefined && movedTo !== index) {
        this.report.caution({ kind: 'reordered', name: message.name }, '', placeOf(message))
      }
    })

    // Any other type may be sent by itself as well, or be imported by another schema.
    for (const written of writer.file.definitions) {
      const read = namesakes.get(written.localName)
      if (read?.kind === 'message' && written.kind === 'message' && !read.isMapEntry && !written.isMapEntry)
        this.root(read, written)
      else if (read?.kind === 'enum' && written.kind === 'enum' && this.isNewPair(read, written))
        compareEnums(this.report, read, written)
    }
    if (this.pairs.isOverBudget)
      this.report.add(
        'undecided',
        { kind: 'too-large' },
        { field: '', reader: { pointer: '' }, writer: { pointer: '' } },
      )
    reportFileChanges(this.report, ...this.report.byAge(writer.file, reader.file))
  }

  /** The registry's wire format names a payload's message by its position in the file. */
  private payload(message: Message, index: number, readerIndex: number | undefined): void {
    const { report } = this
    const { messages } = this.reader.file
    const counterpart = readerIndex === undefined ? undefined : messages[readerIndex]
    if (readerIndex !== index) {
      const facts = { kind: 'message-gone', message, index, occupant: messages[index], movedTo: readerIndex } as const
      const site = { field: '', reader: counterpart ? placeOf(counterpart) : { pointer: '' }, writer: placeOf(message) }
      report.add('rejected', facts, site, () => ({ value: report.samples.telling(message) }))
    }
    if (!counterpart) return
    const [from, to] = report.byAge(message, counterpart)
    if (from.name !== to.name)
      report.caution({ kind: 'renamed', subject: 'The message', from: from.name, to: to.name }, '', placeOf(to))
    this.root(counterpart, message)
  }

  private root(reader: Message, writer: Message): void {
    if (!this.isNewPair(reader, writer)) return
    const [, prefix] = this.report.byAge(pathPrefix(this.writer, writer), pathPrefix(this.reader, reader))
    this.pending = [{ reader, writer, prefix, depth: 0 }]
    for (const pair of this.pending) this.messages(pair)
  }

  private messages(pair: MessagePair): void {
    const unread: Field[] = []
    for (const writerField of pair.writer.fields) {
      const readerField = pair.reader.fieldsByNumber.get(writerField.number)
      if (!readerField) unread.push(writerField)
      else if (!isUnchanged(readerField, writerField)) this.fields(pair, { readerField, writerField })
    }
    compareMessages(this.report, pair, unread)
  }

  private fields(pair: MessagePair, fields: FieldPair): void {
    if (!compareFields(this.report, pair, fields)) return
    const [reader, writer] = [fields.readerField.type, fields.writerField.type]
    const outer = { pair, ...fields }
    if (reader.kind === 'message' && writer.kind === 'message' && this.isNewPair(reader, writer)) {
      // Paths stop growing where no payload could nest further.
      const prefix = pair.depth < LIMITS.nesting ? `${this.report.siteOf(pair, fields).field}.` : pair.prefix
      this.pending.push({ reader, writer, outer, prefix, depth: pair.depth + 1 })
    } else if (reader.kind === 'enum' && writer.kind === 'enum') {
      // A required field fails on a value that an optional one would only drop.
      if (this.isNewPair(reader, writer) || fields.readerField.required)
        compareEnums(this.report, reader, writer, outer)
    }
  }

  private isNewPair(reader: Message | Enum, writer: Message | Enum): boolean {
    const size = (type: Message | Enum): number => (type.kind === 'enum' ? type.values : type.fields).length
    return this.pairs.isNew(reader, writer, size(reader) + size(writer))
  }
}

export function canRead(reader: ProtoSchema, writer: ProtoSchema, direction: Direction): ProtoMismatch[] {
  return new Comparison(reader, writer, direction).report.mismatches
}
