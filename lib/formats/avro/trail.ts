import type { Witness } from '@/lib/model/finding'
import type { Json, JsonObject } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import type { SchemaPlace } from '../format'
import type { FieldPair } from './mismatch'
import { recordValue } from './record-value'
import { ValueReader } from './resolution'
import { collectionOf, Samples } from './samples'
import { encodeIn, fieldPlace, type AvroSchema, type AvroType, type Branch, type RecordType } from './types'

/** Members copied for the witnesses of one comparison. Each is a whole payload, so their cost is breaks times fields. */
const COPY_BUDGET = 1_000_000

/** The way from the root to a pair of types, innermost step first. Undefined at the root. */
export type Trail = (Step & { outer: Trail }) | undefined

type Step =
  | ({ kind: 'field'; reader: RecordType; writer: RecordType } & FieldPair)
  | { kind: 'array' | 'map' }
  /** Into the branches of two types, of which at least one is a union. */
  | { kind: 'branch'; reader: AvroType; writer: AvroType; readerBranch: Branch | undefined; writerBranch: Branch }

export function nearestField(trail: Trail): (Step & { kind: 'field' }) | undefined {
  let step = trail
  while (step && step.kind !== 'field') step = step.outer
  return step
}

/** By the names of the side that is the new schema. */
export function pathOf(trail: Trail, side: keyof FieldPair): string[] {
  const names: string[] = []
  for (let step = trail; step; step = step.outer) if (step.kind === 'field') names.push(step[side].name)
  return names.reverse()
}

export function placesOf(trail: Trail): { reader: SchemaPlace; writer: SchemaPlace } {
  const step = nearestField(trail)
  if (!step) return { reader: { pointer: '' }, writer: { pointer: '' } }
  return { reader: fieldPlace(step.reader, step.readerField), writer: fieldPlace(step.writer, step.writerField) }
}

/** Builds the smallest payload that leads down a trail to a given value. */
export class Witnesses {
  readonly samples: Samples
  private readonly reader = new ValueReader()
  private copiesLeft = COPY_BUDGET

  constructor(writer: AvroSchema) {
    this.samples = new Samples(writer)
  }

  /** The smallest value of `type` at the end of the trail. */
  rejected(trail: Trail, type: AvroType): Witness | undefined {
    if (!this.samples.hasValue(type)) return undefined
    return this.around(trail, { value: this.samples.smallest(type, nearestField(trail)?.writerField.name ?? '') })
  }

  /** The smallest value of a record, and what the reader makes of it. */
  record(reader: RecordType, writer: RecordType): { value: JsonObject; read: JsonObject } | undefined {
    if (!this.samples.hasValue(writer)) return undefined
    const value = this.samples.smallestRecord(writer)
    return { value, read: this.reader.record(reader, writer, value) }
  }

  mayCopy(record: RecordType): boolean {
    return (this.copiesLeft -= record.fields.length) >= 0
  }

  around(trail: Trail, innermost: Witness): Witness | undefined {
    let { value, read } = innermost
    for (let step = trail, depth = 0; step; step = step.outer) {
      if (++depth > 2 * LIMITS.nesting) return undefined
      if (step.kind === 'field') {
        const rest = this.record(step.reader, step.writer)
        const isCopied = read !== undefined || rest?.value[step.writerField.name] !== value
        if (!rest || (isCopied && !this.mayCopy(step.writer))) return undefined
        value = withMember(rest.value, step.writerField.name, value)
        if (read !== undefined) read = withMember(rest.read, step.readerField.name, read)
      } else if (step.kind === 'branch') {
        value = encodeIn(step.writer, step.writerBranch, value)
        if (read !== undefined && step.readerBranch) read = encodeIn(step.reader, step.readerBranch, read)
      } else {
        value = collectionOf(step.kind, value)
        if (read !== undefined) read = collectionOf(step.kind, read)
      }
    }
    return read === undefined ? { value } : { value, read }
  }
}

/** Shares the record when it already has the value, which keeps many witnesses of one wide record cheap. */
function withMember(record: JsonObject, name: string, value: Json): JsonObject {
  return record[name] === value ? record : recordValue([...Object.entries(record), [name, value]])
}
