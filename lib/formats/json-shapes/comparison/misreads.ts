// Changes that every payload survives, and that still give the reader something other than what was written.
import { isJsonObject, type Json } from '@/lib/model/json'
import { formatDecimal, toDecimal, unitsAt } from '../decimal'
import { areEqual } from '../equal-values'
import { isRequired, meaningOf, partsOf, partsOfAll } from '../parts'
import { allOf, Kind, not, NUMBER, shapeOf, withoutProperty, withProperty, type Logic, type Shape } from '../shape'
import { accepts } from '../validate'
import type { Facts, ShapeMismatch } from './mismatch'
import { fieldPath, type Pairing, type Route } from './pairings'
import type { Prover } from './prover'
import { declarationOf, renamingsIn } from './renamings'
import type { Variant } from './variants'

interface Misreading {
  facts: Facts
  /** The values at the place that are misread, and what the reader makes of one. */
  value: Shape
  read: (value: Json) => Json
  name?: string
  readerAt?: Shape
  writerAt?: Shape
}

type Check = (writer: Variant, reader: Variant, pairing: Pairing) => Iterable<Misreading>

const NOT_NULL = not(shapeOf({ kinds: Kind.null }))
const NOT_ZERO = shapeOf({ kinds: NUMBER | Kind.string, logic: { excluded: [0, '0'] } })
/** For each narrow floating type, the first whole number that it cannot hold. */
const FIRST_ROUNDED = new Map([
  ['float', 2 ** 24 + 1],
  ['float8', 17],
])

function typeNameOf({ parts }: Variant): string | undefined {
  return parts.findLast(({ typeName }) => typeName)?.typeName
}

function* units(writer: Variant, reader: Variant, { kinds }: Pairing): Iterable<Misreading> {
  for (const kind of ['unit', 'currency'] as const) {
    const [written, read] = [meaningOf(writer.parts, kind), meaningOf(reader.parts, kind)]
    if (written === undefined || read === undefined || written === read || kinds === Kind.null) continue
    const isCollection = !(kinds & NOT_ZERO.kinds)
    const value = isCollection ? shapeOf({ array: { minItems: 1 }, logic: { all: [NOT_NULL] } }) : NOT_ZERO
    yield {
      facts: { kind, written, read },
      value,
      read: (sent) => `${isCollection ? JSON.stringify(sent) : sent} ${read}`,
    }
  }
}

const NOT_EMPTY = shapeOf({ kinds: Kind.string, string: { minLength: 1 } })
/** With what a `binary` has when it says nothing. */
const BINARY_ASPECTS = [
  ['encoding', 'encoding', 'base64'],
  ['compression', 'compression', 'none'],
  ['mediaType', 'media type', undefined],
] as const

function* representations(writer: Variant, reader: Variant): Iterable<Misreading> {
  function* changed(
    key: 'logical' | (typeof BINARY_ASPECTS)[number][0],
    aspect: string,
    value: Shape,
    otherwise?: string,
  ): Iterable<Misreading> {
    const [written = otherwise, read = otherwise] = [meaningOf(writer.parts, key), meaningOf(reader.parts, key)]
    if (written === undefined || read === undefined || written === read) return
    yield { facts: { kind: 'representation', aspect, written, read }, value, read: (sent) => `${sent} as ${read}` }
  }
  if (meaningOf(writer.parts, 'logical') && reader.parts.length > 0)
    yield* changed('logical', 'logical type', NOT_ZERO, 'none')
  if (typeNameOf(writer) !== 'binary' || typeNameOf(reader) !== 'binary') return
  for (const [key, aspect, otherwise] of BINARY_ASPECTS) yield* changed(key, aspect, NOT_EMPTY, otherwise)
}

function* digits(writer: Variant, reader: Variant): Iterable<Misreading> {
  const [written = '', read = ''] = [typeNameOf(writer), typeNameOf(reader)]
  const rounded = FIRST_ROUNDED.get(read)
  if (rounded && written.includes('int')) {
    yield { facts: { kind: 'digits', written, read }, value: shapeOf({ values: [rounded] }), read: () => rounded - 1 }
  }
  if (written === 'binary' && read === 'string') {
    yield {
      facts: { kind: 'bytes' },
      value: NOT_EMPTY,
      read: (sent) => sent,
    }
  }
  for (const aspect of ['scale', 'precision'] as const) {
    // Core gives a decimal 34 digits, 7 of them after the point, unless it says otherwise.
    const limitOf = (variant: Variant): number | undefined =>
      meaningOf(variant.parts, aspect) ??
      (typeNameOf(variant) === 'decimal' ? { scale: 7, precision: 34 }[aspect] : undefined)
    const [sent, kept] = [limitOf(writer), limitOf(reader)]
    if (sent === undefined || kept === undefined || kept >= Math.min(sent, 1000)) continue
    const places = aspect === 'scale' ? kept + 1 : Math.min(meaningOf(writer.parts, 'scale') ?? 0, kept)
    const count = aspect === 'scale' ? kept + 2 : kept + 1
    const text = formatDecimal({ units: BigInt('1'.repeat(count)), scale: places })
    const cut = formatDecimal({ units: (unitsAt(toDecimal(text), places) / 10n) * 10n, scale: places })
    const facts: Facts = { kind: 'digits', written: `${aspect} ${sent}`, read: `${aspect} ${kept}` }
    const value = shapeOf({ values: [text, Number(text)] })
    yield { facts, value, read: (number) => (typeof number === 'string' ? cut : Number(cut)) }
  }
}

function* swaps(writer: Variant, reader: Variant): Iterable<Misreading> {
  const namesOf = ({ parts }: Variant): readonly string[] => parts.find(({ array }) => array?.names)?.array?.names ?? []
  const [written, read] = [namesOf(writer), namesOf(reader)]
  if (!written.some((name, index) => read[index] !== name && read.includes(name))) return
  const value = shapeOf({ kinds: Kind.array, array: { minItems: Math.min(written.length, read.length) } })
  const asRead = (items: Json): Json =>
    Object.fromEntries([items].flat().map((item, index) => [read[index] ?? index, item]))
  const facts: Facts = { kind: 'swapped', written, read }
  yield { facts, value: allOf([value, shapeOf({ array: { unique: true } })]), read: asRead }
  yield { facts, value, read: asRead }
}

/** Where the first match decides, two members that change places pass their common values to each other. */
function* reorderings(writer: Variant, reader: Variant): Iterable<Misreading> {
  const unionOf = ({ parts }: Variant): Partial<Logic> => parts.find(({ logic }) => logic?.ordered)?.logic ?? {}
  const { any: writable = [], ordered: writerNames = [] } = unionOf(writer)
  const { any: readable = [], ordered: readerNames = [] } = unionOf(reader)
  const position = writable.findIndex((member) => writer.chosen.includes(member))
  const written = writerNames[position]
  if (written === undefined) return
  const later = new Set(writerNames.slice(position + 1))
  for (const [index, rival] of readable.slice(0, Math.max(readerNames.indexOf(written), 0)).entries()) {
    const read = readerNames[index] ?? ''
    if (!later.has(read)) continue
    const value = allOf([rival, ...writable.slice(0, position).map(not)])
    yield { facts: { kind: 'order', written, read }, value, read: (sent) => ({ [read]: sent }) }
  }
}

function* renames(_writer: Variant, reader: Variant, pairing: Pairing): Iterable<Misreading> {
  for (const renaming of renamingsIn(pairing)) {
    const { written, read: name, readerProperty, writerProperty } = renaming
    if (isRequired(reader.parts, name)) continue
    const fallback = meaningOf(partsOf(readerProperty), 'default')
    const read = (object: Json): Json => {
      const kept = Object.entries(object ?? {}).filter(([key]) => key !== written)
      return Object.fromEntries(fallback === undefined ? kept : [...kept, [name, fallback]])
    }
    const sent = fallback === undefined ? NOT_NULL : allOf([NOT_NULL, shapeOf({ logic: { excluded: [fallback] } })])
    const value = allOf([withProperty(written, sent), withoutProperty(name)])
    yield {
      facts: { kind: 'renamed', renaming },
      value,
      read,
      name,
      readerAt: readerProperty,
      writerAt: writerProperty,
    }
  }
}

const CHECKS: Check[] = [units, representations, digits, swaps, reorderings, renames]

/** The payload with the first value at the end of the steps that has the shape replaced. */
function replaced(
  payload: Json,
  steps: Route['steps'],
  misreading: Pick<Misreading, 'value' | 'read'>,
): Json | undefined {
  if (steps.length === 0) return accepts(misreading.value, payload) ? misreading.read(payload) : undefined
  if (typeof payload !== 'object' || payload === null) return undefined
  for (const [key, member] of Object.entries(payload)) {
    const changed = key === String(steps[0] ?? key) ? replaced(member, steps.slice(1), misreading) : undefined
    if (changed === undefined) continue
    return Array.isArray(payload) ? payload.with(Number(key), changed) : { ...payload, [key]: changed }
  }
  return undefined
}

/** A default is about the object that leaves the property out, so it is looked for from the holder's pairing. */
function defaultChange({ route, writerShapes, readerShapes, readerAt, writerAt }: Pairing): Misreading | undefined {
  const [written, read] = [
    meaningOf(partsOfAll(writerShapes), 'default'),
    meaningOf(partsOfAll(readerShapes), 'default'),
  ]
  const name = route.steps.at(-1)
  if (typeof name !== 'string' || written === undefined || read === undefined || areEqual(written, read))
    return undefined
  const filled = (object: Json): Json => (isJsonObject(object) ? { ...object, [name]: read } : object)
  return {
    facts: { kind: 'default', written, read },
    value: withoutProperty(name),
    read: filled,
    name,
    readerAt,
    writerAt,
  }
}

function prove(pairing: Pairing, misreading: Misreading, prover: Prover): ShapeMismatch[] {
  const { facts, name, readerAt = pairing.readerAt, writerAt = pairing.writerAt } = misreading
  const { field, steps } = pairing.route
  const value = prover.accepted(pairing, misreading.value)
  if (value === undefined) return []
  const witness = { value, read: replaced(value, steps, misreading) }
  const places = {
    field: name === undefined ? field : fieldPath(field, name),
    reader: readerAt.place(),
    writer: writerAt.place(),
  }
  return [{ ...facts, ...places, effect: 'misread', witness, ...(facts.kind === 'renamed' && { rename: true }) }]
}

export function* misreadsIn(pairing: Pairing, prover: Prover): Generator<ShapeMismatch> {
  const { writer, reader, holder } = pairing
  const changedDefault = defaultChange(pairing)
  if (changedDefault && holder) yield* prove(holder, changedDefault, prover)
  if (!reader) return
  for (const check of CHECKS)
    for (const misreading of check(writer, reader, pairing)) yield* prove(pairing, misreading, prover)
}

/** What is worth knowing, though nothing is rejected or misread by the rules of the language. */
export function* remarksIn(pairing: Pairing): Generator<ShapeMismatch> {
  const { writer, reader, route, unsent, readerAt, writerAt } = pairing
  if (!reader || route.condition !== undefined) return
  for (const name of unsent) {
    if (isRequired(reader.parts, name) || renamingsIn(pairing).some(({ read }) => read === name)) continue
    const declared = declarationOf(reader.parts, name) ?? readerAt
    if (declared.kinds === 0) continue
    yield {
      kind: 'added',
      effect: 'note',
      field: fieldPath(route.field, name),
      reader: declared.place(),
      writer: writerAt.place(),
    }
  }
  for (const kind of ['format', 'encoding'] as const) {
    const [written, read] = [meaningOf(writer.parts, kind), meaningOf(reader.parts, kind)]
    const isChecked = reader.parts.some(({ string }) => string?.syntax)
    if (read === undefined || read === written || isChecked || pairing.kinds === Kind.null || writer.parts.length === 0)
      continue
    const places = { field: route.field, reader: readerAt.place(), writer: writerAt.place() }
    yield { kind, effect: 'caution', written: written ?? '', read, ...places }
  }
}
