import type { Witness } from '@/lib/model/finding'
import type { Direction, Mismatch } from '../format'
import { findRespellings } from '../renames'
import { TypePairs } from '../type-pairs'
import { aliasedSource, reportDefault, reportUnfed, reportUnit, trailInto, type RecordPair } from './compare-fields'
import { changesMeaning, defaultsDiffer, misreadingOf } from './meaning'
import type { AvroMismatch, Disagreement } from './mismatch'
import { Report } from './report'
import { namesMatch, readingBranch } from './resolution'
import { nearestField, type Trail, type Witnesses } from './trail'
import {
  branchesOf,
  isNamed,
  type AvroSchema,
  type AvroType,
  type Branch,
  type EnumType,
  type NamedType,
  type RecordField,
} from './types'

/** The reader's type that is evidently the written one under another name or size. */
function counterpartOf(written: NamedType, reader: AvroType, writer: AvroType): NamedType | undefined {
  const branches = branchesOf(reader)
  const [only, another] = branches.length > 2 ? [] : branches.filter(isNamed)
  if (only?.kind !== written.kind || another) return undefined
  const isWrittenToo = writer.kind === 'union' && writer.branchesByKey.has(only.fullName)
  return isWrittenToo && only.name !== written.name ? undefined : only
}

/**
 * Schema resolution, carried on past each failure. Every pair of named types is settled once, and records are taken
 * breadth first, so recursion ends and each break is found on its shortest path.
 */
class Resolution {
  private readonly pending: RecordPair[] = []
  private readonly pairs = new TypePairs<NamedType>()

  constructor(private readonly report: Report) {}

  resolve(reader: AvroType, writer: AvroType): void {
    this.types(reader, writer, undefined)
    for (const pair of this.pending) this.records(pair)
    if (this.pairs.isOverBudget) this.report.add('undecided', { kind: 'too-large' }, undefined)
  }

  private types(reader: AvroType, writer: AvroType, outer: Trail): void {
    if (writer.kind !== 'union') return this.writerBranch(reader, writer, writer, outer)
    for (const branch of writer.branches) this.writerBranch(reader, writer, branch, outer)
  }

  private writerBranch(reader: AvroType, writer: AvroType, writerBranch: Branch, outer: Trail): void {
    const readerBranch = readingBranch(reader, writerBranch)
    if (readerBranch === writerBranch) return
    const hasUnion = reader.kind === 'union' || writer.kind === 'union'
    const trail: Trail = hasUnion ? { kind: 'branch', reader, writer, readerBranch, writerBranch, outer } : outer
    if (readerBranch) this.branches(readerBranch, writerBranch, trail)
    else this.unmatched(reader, writer, writerBranch, trail)
  }

  private branches(reader: Branch, writer: Branch, trail: Trail): void {
    if (reader.kind === 'record' && writer.kind === 'record') {
      const size = reader.fields.length + writer.fields.length
      if (this.pairs.isNew(reader, writer, size)) this.pending.push({ reader, writer, trail })
    } else if (reader.kind === 'enum' && writer.kind === 'enum') {
      if (this.pairs.isNew(reader, writer, writer.symbols.size)) this.enums(reader, writer, trail)
    } else if ('items' in reader && 'items' in writer) {
      this.types(reader.items, writer.items, { kind: reader.kind, outer: trail })
    } else if (changesMeaning(reader, writer)) {
      const pair = nearestField(trail)
      const { samples } = this.report.witnesses
      const sample = samples.hasValue(writer) ? samples.smallest(writer, pair?.writerField.name ?? '') : null
      const { value, meant, taken } = misreadingOf(reader, writer, sample)
      const facts = { kind: 'meaning', readerType: reader, writerType: writer, pair, meant, taken } as const
      this.report.add('misread', facts, trail, (witnesses) => witnesses.around(trail, { value, read: taken }))
    }
  }

  private unmatched(reader: AvroType, writer: AvroType, written: Branch, trail: Trail): void {
    const { report } = this
    const witness = (witnesses: Witnesses): Witness | undefined => witnesses.rejected(trail, written)
    const read = isNamed(written) ? counterpartOf(written, reader, writer) : undefined
    if (!read || !isNamed(written)) {
      const pair = nearestField(trail)
      return report.add('rejected', { kind: 'type', readerType: reader, writerType: written, pair }, trail, witness)
    }
    const site = { reader: read.place, writer: written.place }
    if (!namesMatch(read, written)) {
      report.add('rejected', { kind: 'name', readerType: read, writerType: written }, trail, witness, site)
    }
    if (read.kind === 'fixed' && written.kind === 'fixed' && read.size !== written.size) {
      report.add('rejected', { kind: 'size', readerType: read, writerType: written }, trail, witness, site)
    }
  }

  private enums(reader: EnumType, writer: EnumType, trail: Trail): void {
    const lost = new Set<string>()
    for (const symbol of writer.symbols) if (!reader.symbols.has(symbol)) lost.add(symbol)
    if (lost.size === 0) return
    const add = (effect: Mismatch['effect'], facts: Disagreement, value: string): void =>
      this.report.add(effect, facts, trail, (witnesses) => witnesses.around(trail, { value, read: reader.default }), {
        reader: reader.place,
        writer: writer.place,
      })
    const isRefused = reader.default === undefined
    // A default is for symbols that the reader has no use for, not for those that it knows under another spelling.
    const gained = isRefused
      ? []
      : [...reader.symbols].filter((symbol) => !writer.symbols.has(symbol) && symbol !== reader.default)
    for (const [written, read] of findRespellings([...lost], gained)) {
      lost.delete(written)
      add('misread', { kind: 'respelled', readerType: reader, written, read }, written)
    }
    const [value] = lost
    if (value !== undefined)
      add(isRefused ? 'rejected' : 'caution', { kind: 'symbols', readerType: reader, symbols: [...lost] }, value)
  }

  private records(pair: RecordPair): void {
    const { report } = this
    const { reader, writer } = pair
    const unfed: RecordField[] = []
    let next = 0
    for (const readerField of reader.fields) {
      // Most fields keep their order, which spares the look-up.
      let writerField = writer.fields[next]
      if (readerField.aliases.length > 0) writerField = aliasedSource(report, pair, readerField)
      else if (writerField?.name !== readerField.name) writerField = writer.fieldsByName.get(readerField.name)
      if (!writerField) {
        unfed.push(readerField)
        continue
      }
      next = writerField.index + 1
      if (readerField.type !== writerField.type) {
        const breaks = report.counts.rejected
        this.types(readerField.type, writerField.type, trailInto(pair, readerField, writerField))
        if (report.counts.rejected > breaks) continue
      }
      const mayChangeUnit =
        readerField.unit !== writerField.unit ||
        readerField.currency !== writerField.currency ||
        readerField.aliases.length > 0
      if (mayChangeUnit) reportUnit(report, pair, { readerField, writerField })
      if (defaultsDiffer(readerField, writerField)) reportDefault(report, pair, { readerField, writerField })
    }
    if (unfed.length > 0) reportUnfed(report, pair, unfed)
  }
}

export function canRead(reader: AvroSchema, writer: AvroSchema, direction: Direction): AvroMismatch[] {
  const report = new Report(writer, direction)
  new Resolution(report).resolve(reader.root, writer.root)
  return report.mismatches
}
