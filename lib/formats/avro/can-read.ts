import type { Witness } from '@/lib/model/finding'
import type { Json } from '@/lib/model/json'
import { LIMITS } from '@/lib/model/limits'
import type { Direction, Mismatch, SchemaPlace } from '../format'
import { changesMeaning, defaultsDiffer, misreadingOf, renamesIn } from './meaning'
import type { AvroMismatch, Disagreement, FieldPair } from './mismatch'
import { encodedDefault, namesMatch, readingBranch, sourcesOf } from './resolution'
import { nearestField, pathOf, placesOf, Witnesses, type Trail } from './trail'
import {
  branchesOf,
  encodeIn,
  fieldPlace,
  isNamed,
  type AvroSchema,
  type AvroType,
  type Branch,
  type EnumType,
  type NamedType,
  type RecordField,
  type RecordType,
} from './types'

interface RecordPair {
  reader: RecordType
  writer: RecordType
  trail: Trail
}

/** Where a mismatch stands, if not at the end of its trail. */
interface Site {
  reader: SchemaPlace
  writer: SchemaPlace
  /** A field that only one side has. */
  name?: string
}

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
  readonly mismatches: AvroMismatch[] = []
  private readonly pending: RecordPair[] = []
  private readonly settled = new Map<Branch, Branch[]>()
  private readonly counts = { rejected: 0, misread: 0, undecided: 0, caution: 0, note: 0 }
  private knownWitnesses?: Witnesses

  constructor(
    reader: AvroSchema,
    private readonly writer: AvroSchema,
    private readonly direction: Direction,
  ) {
    this.types(reader.root, writer.root, undefined)
    for (const pair of this.pending) this.records(pair)
  }

  private get witnesses(): Witnesses {
    return (this.knownWitnesses ??= new Witnesses(this.writer))
  }

  private types(reader: AvroType, writer: AvroType, outer: Trail): void {
    const hasUnion = reader.kind === 'union' || writer.kind === 'union'
    for (const writerBranch of branchesOf(writer)) {
      const readerBranch = readingBranch(reader, writerBranch)
      if (readerBranch === writerBranch) continue
      const trail: Trail = hasUnion ? { kind: 'branch', reader, writer, readerBranch, writerBranch, outer } : outer
      if (readerBranch) this.branches(readerBranch, writerBranch, trail)
      else this.unmatched(reader, writer, writerBranch, trail)
    }
  }

  private branches(reader: Branch, writer: Branch, trail: Trail): void {
    if ('items' in reader && 'items' in writer) {
      this.types(reader.items, writer.items, { kind: reader.kind, outer: trail })
    } else if (reader.kind === 'record' && writer.kind === 'record') {
      if (this.isNewPair(reader, writer)) this.pending.push({ reader, writer, trail })
    } else if (reader.kind === 'enum' && writer.kind === 'enum') {
      if (this.isNewPair(reader, writer)) this.enums(reader, writer, trail)
    } else if (changesMeaning(reader, writer)) {
      const field = nearestField(trail)
      const { samples } = this.witnesses
      const sample = samples.hasValue(writer) ? samples.smallest(writer, field?.writerField.name ?? '') : null
      const { value, meant, taken } = misreadingOf(reader, writer, sample)
      const facts = { kind: 'meaning', readerType: reader, writerType: writer, pair: field, meant, taken } as const
      this.report('misread', facts, trail, () => this.witnesses.around(trail, { value, read: taken }))
    }
  }

  private unmatched(reader: AvroType, writer: AvroType, written: Branch, trail: Trail): void {
    const witness = (): Witness | undefined => this.witnesses.rejected(trail, written)
    const only = isNamed(written) ? counterpartOf(written, reader, writer) : undefined
    if (!only || !isNamed(written)) {
      const pair = nearestField(trail)
      return this.report('rejected', { kind: 'type', readerType: reader, writerType: written, pair }, trail, witness)
    }
    const site = { reader: only.place, writer: written.place }
    if (!namesMatch(only, written)) {
      this.report('rejected', { kind: 'name', readerType: only, writerType: written }, trail, witness, site)
    }
    if (only.kind === 'fixed' && written.kind === 'fixed' && only.size !== written.size) {
      this.report('rejected', { kind: 'size', readerType: only, writerType: written }, trail, witness, site)
    }
  }

  private enums(reader: EnumType, writer: EnumType, trail: Trail): void {
    const symbols: string[] = []
    for (const symbol of writer.symbols) if (!reader.symbols.has(symbol)) symbols.push(symbol)
    const [value] = symbols
    if (value === undefined) return
    this.report(
      reader.default === undefined ? 'rejected' : 'caution',
      { kind: 'symbols', readerType: reader, symbols },
      trail,
      () => this.witnesses.around(trail, { value, read: reader.default }),
      { reader: reader.place, writer: writer.place },
    )
  }

  private records(pair: RecordPair): void {
    const { reader, writer, trail: outer } = pair
    const unfed: RecordField[] = []
    let next = 0
    for (const readerField of reader.fields) {
      // Most fields keep their order, which spares the look-up.
      let writerField = writer.fields[next]
      if (readerField.aliases.length > 0) writerField = this.aliasedSource(pair, readerField)
      else if (writerField?.name !== readerField.name) writerField = writer.fieldsByName.get(readerField.name)
      if (!writerField) {
        unfed.push(readerField)
        continue
      }
      next = writerField.index + 1
      if (readerField.type !== writerField.type) {
        this.types(readerField.type, writerField.type, {
          kind: 'field',
          reader,
          writer,
          readerField,
          writerField,
          outer,
        })
      }
      if (readerField.unit !== writerField.unit) this.units(pair, { readerField, writerField })
      if (defaultsDiffer(readerField, writerField)) this.defaults(pair, { readerField, writerField })
    }
    if (unfed.length > 0) this.unfedFields(pair, unfed)
  }

  private aliasedSource({ reader, writer, trail }: RecordPair, readerField: RecordField): RecordField | undefined {
    const sources = sourcesOf(readerField, writer)
    if (sources.length > 1) {
      const site = { reader: fieldPlace(reader, readerField), writer: writer.place, name: readerField.name }
      const witness = (): Witness | undefined => this.witnesses.rejected(trail, writer)
      this.report('rejected', { kind: 'ambiguous-alias', readerField, sources }, trail, witness, site)
    }
    return sources[0]
  }

  private unfedFields(pair: RecordPair, unfed: RecordField[]): void {
    const { reader, writer, trail } = pair
    const readsAll = reader.fields.length - unfed.length >= writer.fields.length
    const renames = readsAll ? undefined : renamesIn(reader, writer, unfed)
    for (const readerField of unfed) {
      const writerField = renames?.get(readerField)
      if (readerField.default === undefined) {
        const facts = { kind: 'missing-field', readerField, renamedFrom: writerField, writerType: writer } as const
        const site = {
          reader: fieldPlace(reader, readerField),
          writer: writerField ? fieldPlace(writer, writerField) : writer.place,
          name: readerField.name,
        }
        this.report('rejected', facts, trail, () => this.witnesses.rejected(trail, writer), site)
      } else if (writerField) {
        this.fieldMisread('renamed', pair, { readerField, writerField }, () => encodedDefault(readerField))
      }
    }
  }

  private units(pair: RecordPair, fields: FieldPair): void {
    const { unit } = fields.readerField
    if (unit === undefined || fields.writerField.unit === undefined) return
    this.fieldMisread('unit', pair, fields, (value) => `${JSON.stringify(value)} ${unit}`)
  }

  /** The witness leaves the field out, as do producers that rely on the default, and versions from before the field. */
  private defaults({ reader, writer, trail }: RecordPair, fields: FieldPair): void {
    const { readerField, writerField } = fields
    this.report(
      'misread',
      { kind: 'default', ...fields },
      { kind: 'field', reader, writer, ...fields, outer: trail },
      () => {
        const whole = this.witnesses.record(reader, writer)
        if (!whole) return undefined
        const { [writerField.name]: _omitted, ...value } = whole.value
        const read = { ...whole.read, [readerField.name]: encodedDefault(readerField) ?? null }
        return this.witnesses.around(trail, { value, read })
      },
    )
  }

  private fieldMisread(
    kind: 'renamed' | 'unit',
    { reader, writer, trail: outer }: RecordPair,
    fields: FieldPair,
    readAs: (value: Json) => Json | undefined,
  ): void {
    const trail: Trail = { kind: 'field', reader, writer, ...fields, outer }
    this.report('misread', { kind, ...fields }, trail, () => {
      const { type, name } = fields.writerField
      const [branch, value] = this.witnesses.samples.telling(type, name, fields.readerField.default) ?? []
      if (!branch || value === undefined) return undefined
      return this.witnesses.around(trail, { value: encodeIn(type, branch, value), read: readAs(value) })
    })
  }

  private isNewPair(reader: Branch, writer: Branch): boolean {
    const readers = this.settled.get(writer)
    if (readers?.includes(reader)) return false
    if (!readers?.push(reader)) this.settled.set(writer, [reader])
    return true
  }

  private report(
    effect: Mismatch['effect'],
    facts: Disagreement,
    trail: Trail,
    witness: () => Witness | undefined,
    site: Site = placesOf(trail),
  ): void {
    if (this.counts[effect]++ >= LIMITS.breaks) return
    const path = pathOf(trail, this.direction === 'backward' ? 'readerField' : 'writerField')
    const field = (site.name === undefined ? path : [...path, site.name]).join('.')
    const { reader, writer } = site
    this.mismatches.push({
      ...facts,
      effect,
      field,
      reader,
      writer,
      witness: witness(),
      rename: facts.kind === 'renamed',
    })
  }
}

export function canRead(reader: AvroSchema, writer: AvroSchema, direction: Direction): AvroMismatch[] {
  return new Resolution(reader, writer, direction).mismatches
}
