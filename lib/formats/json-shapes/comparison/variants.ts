import type { Json } from '@/lib/model/json'
import { spend } from '../budget'
import { isAmong } from '../equal-values'
import type { Likeness } from '../likeness'
import { kindsOf, partsOf, partsOfAll, propertyShapes, valuesOf } from '../parts'
import { ANY_KIND, Kind, type Shape } from '../shape'
import { tagsOf } from '../solver/case'

/** One way through the unions at a place. */
export interface Variant {
  parts: readonly Shape[]
  /** The members of unions that were taken. */
  chosen: readonly Shape[]
  kinds: number
}

const MOST_VARIANTS = 2000

function unionsIn(parts: readonly Shape[]): (readonly Shape[])[] {
  return parts.flatMap(({ logic }) => [logic?.any, logic?.one].filter((union) => !!union))
}

export function variantsOf(shapes: readonly Shape[]): Variant[] {
  const variants: Variant[] = []
  const expand = (parts: readonly Shape[], chosen: Shape[], [union, ...others]: (readonly Shape[])[]): void => {
    spend(parts.length + 2)
    const kinds = parts.reduce((common, part) => common & kindsOf(part), ANY_KIND)
    if (kinds === 0) return
    if (!union || variants.length >= MOST_VARIANTS) return void variants.push({ parts, chosen, kinds })
    for (const branch of union) {
      const added = partsOf(branch).filter((part) => !parts.includes(part))
      expand([...parts, ...added], [...chosen, branch], [...unionsIn(added), ...others])
    }
  }
  const parts = partsOfAll(shapes)
  expand(parts, [], unionsIn(parts))
  return variants
}

export function namesIn(parts: readonly Shape[]): Set<string> {
  const names = new Set<string>()
  for (const { object } of parts) for (const name of object?.properties.keys() ?? []) names.add(name)
  return names
}

function overlap(a: readonly Json[] | undefined, b: readonly Json[] | undefined): boolean {
  return !a || !b || a.some((value) => isAmong(value, b))
}

/** A property with a single value, by which people know a member of a union. */
export function tagOf({ parts }: Variant): [name: string, value: Json] | undefined {
  const [name, [value = null] = []] = parts.flatMap(tagsOf).findLast(([, values]) => values.length === 1) ?? []
  return name === undefined ? undefined : [name, value]
}

/** How well a reader's variant answers to a writer's. Below zero, they are plainly about different things. */
function affinity(writer: Variant, reader: Variant, kind: number): number {
  spend(writer.parts.length + reader.parts.length)
  const valuesIn = (parts: readonly Shape[]): readonly Json[] | undefined => parts.find(({ values }) => values)?.values
  if (!overlap(valuesIn(writer.parts), valuesIn(reader.parts))) return -1
  const typeOf = ({ parts }: Variant): string | undefined => parts.findLast(({ typeName }) => typeName)?.typeName
  if (kind !== Kind.object) return Number(typeOf(writer) === typeOf(reader))
  let score = 0
  for (const [name, values] of writer.parts.flatMap(tagsOf)) {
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

/** The reader's variant that is meant to take the writer's values of a kind. */
export function partnerOf(
  writer: Variant,
  readers: readonly Variant[],
  kind: number,
  likeness: Likeness,
): Variant | undefined {
  let best: Variant | undefined
  let bestScore = -1
  for (const reader of readers) {
    if (writer.chosen.length > 0 && likeness.allAlike(writer.chosen, reader.chosen)) return reader
    const score = affinity(writer, reader, kind)
    if (score > bestScore) [best, bestScore] = [reader, score]
  }
  return best
}
