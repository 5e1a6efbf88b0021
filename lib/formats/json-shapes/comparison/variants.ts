import type { Json } from '@/lib/model/json'
import { spend } from '../budget'
import { isAmong } from '../equal-values'
import type { Likeness } from '../likeness'
import { isRequired, kindsOf, partsOf, partsOfAll, propertyShapes, valuesOf } from '../parts'
import { ANY_KIND, Kind, type Shape } from '../shape'
import { DiscriminatorIndex, discriminatorsOf } from '../discriminators'

/** One way through the unions at a place. */
export interface Variant {
  parts: readonly Shape[]
  /** The members of unions that were taken. */
  chosen: readonly Shape[]
  /** The members of unions that were left whole. */
  undecided: readonly Shape[]
  kinds: number
}

function unionsIn(parts: readonly Shape[]): (readonly Shape[])[] {
  return parts.flatMap(({ logic }) => [logic?.any, logic?.one].filter((union) => !!union))
}

/** `others` is what the other side has at this place. */
export function variantsOf(shapes: readonly Shape[], others: readonly Shape[], likeness: Likeness): Variant[] {
  const parts = partsOfAll(shapes)
  const unions = unionsIn(parts)
  // Unions side by side multiply, so those that did not change are left whole.
  const theirs = unions.length > 1 ? unionsIn(partsOfAll(others)) : []
  const unchanged = unions.filter((union) => theirs.some((other) => likeness.allAlike(union, other)))
  const variants: Variant[] = []
  const expand = (parts: readonly Shape[], chosen: Shape[], [union, ...rest]: (readonly Shape[])[]): void => {
    spend(10 * parts.length)
    const kinds = parts.reduce((common, part) => common & kindsOf(part), ANY_KIND)
    if (kinds === 0) return
    if (!union) return void variants.push({ parts, chosen, kinds, undecided: unchanged.flat() })
    for (const branch of union) {
      const added = partsOf(branch).filter((part) => !parts.includes(part))
      expand([...parts, ...added], [...chosen, branch], [...unionsIn(added), ...rest])
    }
  }
  expand(
    parts,
    [],
    unions.filter((union) => !unchanged.includes(union)),
  )
  return variants
}

export function namesIn(parts: readonly Shape[]): Set<string> {
  const names = new Set<string>()
  for (const { object } of parts) for (const name of object?.properties.keys() ?? []) names.add(name)
  return names
}

export function requiredIn({ parts }: Variant): string[] {
  return [...new Set(parts.flatMap(({ object }) => [...(object?.required ?? [])]))]
}

function overlap(a: readonly Json[] | undefined, b: readonly Json[] | undefined): boolean {
  return !a || !b || a.some((value) => isAmong(value, b))
}

/** A property with a single value, by which people know a member of a union. */
export function discriminatorOf({ parts }: Variant): [name: string, value: Json] | undefined {
  const [name, [value = null] = []] =
    parts.flatMap(discriminatorsOf).findLast(([, values]) => values.length === 1) ?? []
  return name === undefined ? undefined : [name, value]
}

/** How well a reader's variant answers to a writer's. Below zero, they are plainly about different things. */
function affinity(writer: Variant, reader: Variant, kind: number): number {
  spend(5 * (writer.parts.length + reader.parts.length))
  const valuesIn = (parts: readonly Shape[]): readonly Json[] | undefined => parts.find(({ values }) => values)?.values
  if (!overlap(valuesIn(writer.parts), valuesIn(reader.parts))) return -1
  const typeOf = ({ parts }: Variant): string | undefined => parts.findLast(({ typeName }) => typeName)?.typeName
  if (kind !== Kind.object) return Number(typeOf(writer) === typeOf(reader))
  let score = 0
  for (const [name, values] of writer.parts.flatMap(discriminatorsOf)) {
    const allowed = propertyShapes(reader.parts, name).flatMap((shape) => [valuesOf(shape)].filter((list) => !!list))
    if (values.length === 1 && !allowed.every((list) => overlap(values, list))) return -1
    if (values.length === 1 && allowed.length > 0) score += 1
  }
  const [written, read] = [namesIn(writer.parts), namesIn(reader.parts)]
  const shared = [...written].filter((name) => read.has(name)).length
  spend(written.size + read.size)
  if (shared === 0 && written.size > 0 && read.size > 0) return -1
  return score + shared / (written.size + read.size - shared || 1)
}

function bestPartner(
  writer: Variant,
  readers: readonly Variant[],
  kind: number,
  likeness: Likeness,
): Variant | undefined {
  let best: Variant | undefined
  let bestScore = -1
  for (const reader of readers) {
    const score = affinity(writer, reader, kind)
    if (score >= 0 && writer.chosen.length > 0 && likeness.allAlike(writer.chosen, reader.chosen)) return reader
    if (score > bestScore) [best, bestScore] = [reader, score]
  }
  return best
}

/** A reader's variant that did not change, and needs a property that this writer lacks, is not this one edited. */
function belongsToAnother(reader: Variant, writer: Variant, writers: readonly Variant[], likeness: Likeness): boolean {
  if (writers.length === 1 || reader.chosen.length === 0) return false
  const written = namesIn(writer.parts)
  if (requiredIn(reader).every((name) => written.has(name) || isRequired(writer.parts, name))) return false
  spend(writers.length)
  return writers.some((other) => other !== writer && likeness.allAlike(other.chosen, reader.chosen))
}

/**
 * Finds the reader's variant that is meant to take a writer's values of a kind. Where there is none, it says whether the
 * reader takes that kind at all.
 */
export function partnerFinder(
  writers: readonly Variant[],
  readers: readonly Variant[],
  likeness: Likeness,
): (writer: Variant, kind: number) => Variant | boolean {
  const byKind = new Map<number, { ofKind: Variant[]; isPlain: boolean; index?: DiscriminatorIndex<Variant> }>()
  return (writer, kind) => {
    let known = byKind.get(kind)
    if (!known) {
      const ofKind = readers.filter(({ kinds }) => kinds & kind)
      const isPlain = ofKind.length === 1 && writers.filter(({ kinds }) => kinds & kind).length === 1
      const index = kind === Kind.object && !isPlain ? new DiscriminatorIndex(ofKind, ({ parts }) => parts) : undefined
      byKind.set(kind, (known = { ofKind, isPlain, index }))
    }
    const { ofKind, isPlain, index } = known
    const partner = isPlain ? ofKind[0] : bestPartner(writer, index?.matching(writer.parts) ?? ofKind, kind, likeness)
    return partner && !belongsToAnother(partner, writer, writers, likeness) ? partner : ofKind.length > 0
  }
}
