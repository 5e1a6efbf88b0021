import type { Witness } from '@/lib/model/finding'
import type { Json, JsonObject } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import type { Direction, Mismatch, SchemaPlace } from '../format'
import { jsonKeyOf } from './json-names'
import { fieldJson, messageJson } from './json-values'
import type { Break, Caution, FieldPair, ProtoMismatch } from './mismatch'
import { attempt, Samples } from './samples'
import { fieldPlace, type Field, type Message } from './types'

/** Two messages that stand for each other, with the way to them from a pair of payloads. */
export interface MessagePair {
  reader: Message
  writer: Message
  /** As in `Field.path`, with a closing dot. */
  prefix: string
  depth: number
  outer?: { pair: MessagePair } & FieldPair
}

/** The members of a message that show a mismatch: as written, and as read where the reader does not fail. */
export interface Showing {
  value: JsonObject
  read?: JsonObject
}

export interface Site {
  field: string
  reader: SchemaPlace
  writer: SchemaPlace
}

/** A message's members when it holds these items in one field. */
export function holding(field: Field, ...items: Json[]): JsonObject {
  return { [jsonKeyOf(field)]: fieldJson(field, items) }
}

/** Collects the mismatches of one comparison, and builds the payloads that show them. */
export class Report {
  readonly mismatches: ProtoMismatch[] = []
  readonly samples = new Samples()
  private readonly counts = { rejected: 0, misread: 0, undecided: 0, caution: 0, note: 0 }

  constructor(private readonly direction: Direction) {}

  /** Orders a reader's and a writer's as old and new. The same call turns old and new into writer and reader. */
  byAge<T>(writer: T, reader: T): [old: T, next: T] {
    return this.direction === 'backward' ? [writer, reader] : [reader, writer]
  }

  /** A map's key and value add nothing to a path. */
  pathOf({ prefix, reader, writer }: MessagePair, name: string): string {
    return reader.isMapEntry || writer.isMapEntry ? prefix.slice(0, -1) : prefix + name
  }

  siteOf(pair: MessagePair, { readerField, writerField }: FieldPair): Site {
    const [, { name }] = this.byAge(writerField, readerField)
    return { field: this.pathOf(pair, name), reader: fieldPlace(readerField), writer: fieldPlace(writerField) }
  }

  add(effect: Mismatch['effect'], facts: Break, site: Site, witness?: () => Witness | undefined): void {
    if (this.counts[effect]++ >= LIMITS.breaks) return
    const rename = facts.kind === 'replaced'
    this.mismatches.push({
      ...facts,
      ...site,
      effect,
      rename,
      get witness() {
        return witness && attempt(witness)
      },
    })
  }

  /** A break between two fields. `show` gets a believable item of the writer's field. */
  addBetween(
    effect: Mismatch['effect'],
    facts: Break & FieldPair,
    pair: MessagePair,
    show: (item: Json) => Showing,
  ): void {
    this.add(effect, facts, this.siteOf(pair, facts), () =>
      this.witness(pair, show(this.samples.item(facts.writerField))),
    )
  }

  /** `place` is in the new schema. */
  caution(facts: Caution, field: string, place: SchemaPlace): void {
    if (this.counts.caution++ >= LIMITS.breaks) return
    this.mismatches.push({ ...facts, effect: 'caution', field, reader: place, writer: place })
  }

  /** The smallest payload that leads to a pair of messages, and holds `showing` there. */
  witness(innermost: MessagePair, showing: Showing): Witness | undefined {
    let { value: members, read: readMembers } = showing
    for (let pair = innermost, depth = 0; depth < LIMITS.nesting; depth++) {
      const { reader, writer, outer } = pair
      const required = this.samples.required(writer)
      const value = messageJson(writer, { ...required, ...members })
      const entry = reader.isMapEntry && { key: required.key ?? '', value: required.value ?? null }
      const read = readMembers && messageJson(reader, { ...entry, ...readMembers })
      if (!outer) return read === undefined ? { value } : { value, read }
      members = holding(outer.writerField, value)
      readMembers = read === undefined ? undefined : holding(outer.readerField, read)
      pair = outer.pair
    }
    return undefined
  }
}
