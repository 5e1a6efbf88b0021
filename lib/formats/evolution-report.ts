import { outerName } from '@/lib/model/dotted-names'
import { isBlocking, type Finding, type Severity } from '@/lib/model/finding'
import { LIMITS } from '@/lib/model/limits'
import { capitalised } from '@/lib/model/prose'
import type { Direction, Mismatch, SchemaPlace } from './format'
import type { ParsedSchema } from './parsed-schema'
import { differenceFirst } from './witness-order'

/** Arranging a witness copies it, and nobody reads hundreds. */
const ARRANGED_WITNESSES = 50

export interface NamedVersion {
  version: number
  /** What messages call it: `version 3`, `the old schema`. */
  name: string
  parsed: ParsedSchema
}

/** A finding whose place in the new schema is still to be turned into lines and columns. */
export type PlacedFinding = Finding & { place: SchemaPlace }

const RULES: Record<Mismatch['effect'], { rule: string; severity: Severity }> = {
  rejected: { rule: 'evolution/compatible', severity: 'error' },
  misread: { rule: 'evolution/meaning', severity: 'error' },
  undecided: { rule: 'evolution/undecided', severity: 'error' },
  caution: { rule: 'evolution/caution', severity: 'warning' },
  note: { rule: 'evolution/note', severity: 'info' },
}
const RANKS: Record<Severity, number> = { error: 0, warning: 1, info: 2 }
const ROOT: SchemaPlace = { pointer: '' }

function alsoAffected(versions: number[]): string {
  if (versions.length === 0) return ''
  if (versions.length === 1) return ` The same holds for version ${versions[0]}.`
  return ` The same holds for versions ${versions.slice(1).reverse().join(', ')} and ${versions[0]}.`
}

/** Gathers what comparisons find, so that the same break against several versions is one finding, in the new text. */
export class EvolutionReport {
  private readonly entries = new Map<string, { finding: PlacedFinding; versions: number[] }>()

  constructor(private readonly next: NamedVersion) {}

  add(finding: PlacedFinding, old?: NamedVersion): void {
    const gist = old ? finding.message.replaceAll(old.name, '') : finding.message
    const key = `${finding.rule} ${finding.field} ${finding.place.pointer} ${gist}`
    const entry = this.entries.get(key)
    if (!entry) this.entries.set(key, { finding, versions: old ? [old.version] : [] })
    else if (old && entry.versions.at(-1) !== old.version) entry.versions.push(old.version)
  }

  addMismatches(old: NamedVersion, direction: Direction, mismatches: Mismatch[]): void {
    const { format, source } = this.next.parsed
    const [reader, writer] = direction === 'backward' ? [this.next, old] : [old, this.next]
    const telling = { direction, reader: reader.name, writer: writer.name, newText: source.text }
    for (const [index, mismatch] of mismatches.entries()) {
      const { effect, field, witness } = mismatch
      const { message, fix, quickFixes } = format.explain(mismatch, telling)
      const finding: PlacedFinding = {
        ...RULES[effect],
        message,
        place: direction === 'backward' ? mismatch.reader : mismatch.writer,
      }
      if (fix) finding.fix = fix
      if (field) finding.field = field
      if (witness) finding.witness = index < ARRANGED_WITNESSES ? differenceFirst(witness, field) : witness
      if (quickFixes?.length) finding.quickFixes = quickFixes
      this.add(finding, old)
    }
    if (mismatches.length >= LIMITS.breaks) {
      const message = `A comparison lists ${LIMITS.breaks} breaks of a kind at most, so there may be more.`
      this.add({ ...RULES.note, message, place: ROOT })
    }
  }

  addFormatChange(old: NamedVersion, direction: Direction, from: string, to: string): void {
    const value = (direction === 'backward' ? old : this.next).parsed.example()
    const finding = {
      ...RULES.rejected,
      message: `${old.name} is ${from} and ${this.next.name} is ${to}, so neither can read what the other writes.`,
      fix: 'Keep the format, or publish this on a new channel version.',
      ...(value !== undefined && { witness: { value } }),
    }
    this.add({ ...finding, place: ROOT }, old)
  }

  addUnusable(old: NamedVersion): void {
    const cause = old.parsed.findings.find(isBlocking)
    const line = cause?.line === undefined ? '' : ` at line ${cause.line}`
    const message = `${old.name} is invalid${line}, so nothing can be compared with it. ${cause?.message ?? ''}`.trim()
    this.add({ rule: 'schema/valid', severity: 'error', message, place: ROOT }, old)
  }

  /** The gravest first, and then from the top of the text. */
  findings(): Finding[] {
    if (this.entries.size === 0) return []
    const { parsed } = this.next
    const entries = [...this.entries.values()]
    const pointers = this.ownPointers(entries.map(({ finding }) => finding))
    const ranges = parsed.locate(pointers)
    const findings = entries.map(({ finding: { place, ...finding }, versions }, index) => {
      const origin = place.reference === undefined ? '' : ` See ${parsed.nameReferencePlace(place)}.`
      const message = capitalised(finding.message) + alsoAffected(versions.slice(1)) + origin
      return { ...finding, message, pointer: pointers[index], ...ranges[index] }
    })
    return findings.sort((a, b) => RANKS[a.severity] - RANKS[b.severity] || (a.line ?? 0) - (b.line ?? 0))
  }

  /** A break inside a reference is shown on the nearest field of the new text that leads to it. */
  private ownPointers(findings: PlacedFinding[]): string[] {
    if (findings.every(({ place }) => place.reference === undefined)) return findings.map(({ place }) => place.pointer)
    const own = this.next.parsed.fields.filter(({ reference }) => reference === undefined)
    const pointers = new Map(own.map(({ path, pointer }) => [path, pointer]))
    return findings.map(({ place, field = '' }) => {
      if (place.reference === undefined) return place.pointer
      let path = field
      while (path && !pointers.has(path)) path = outerName(path)
      return pointers.get(path) ?? ''
    })
  }
}
