// `unevaluatedProperties` and `unevaluatedItems` depend on which subschemas a value matches. Here they are rewritten as a
// union of ordinary shapes, one for each way of matching. More matches only ever evaluate more, so a case needs to name
// just the subschemas that hold.
import { spend } from '../budget'
import { possiblePartsOf } from '../parts'
import { allOf, ANYTHING, Kind, not, shapeOf, type Shape } from '../shape'

interface Match {
  conditions: Shape[]
  parts: Shape[]
}

const NO_MATCH: Match = { conditions: [], parts: [] }
const known = { [Kind.object]: new WeakMap<Shape, Shape[]>(), [Kind.array]: new WeakMap<Shape, Shape[]>() }

function restOf({ logic }: Shape, kind: number): Shape | undefined {
  return kind === Kind.object ? logic?.unevaluatedProperties : logic?.unevaluatedItems
}

function evaluates(shape: Shape | undefined, kind: number): boolean {
  const isEvaluator = (part: Shape): boolean => {
    const { object, array } = part
    if (restOf(part, kind)) return true
    if (kind === Kind.object) return !!(object?.properties.size || object?.patterns || object?.additional)
    return !!(array?.prefix.length || array?.rest || array?.contains)
  }
  return !!shape && possiblePartsOf([shape]).some(isEvaluator)
}

function product(factors: Match[][]): Match[] {
  return factors.reduce(
    (matches, factor) => {
      spend(300 * matches.length * factor.length, 'unevaluatedProperties or unevaluatedItems over too many branches')
      return matches.flatMap((a) =>
        factor.map((b) => ({ conditions: [...a.conditions, ...b.conditions], parts: [...a.parts, ...b.parts] })),
      )
    },
    [NO_MATCH],
  )
}

function matchesOf(shape: Shape | undefined, kind: number): Match[] {
  if (!shape || !evaluates(shape, kind)) return [NO_MATCH]
  const { all = [], any = [], one = [], conditionals = [] } = shape.logic ?? {}
  const given = (condition: Shape, ...applied: (Shape | undefined)[]): Match[] =>
    product([[{ conditions: [condition], parts: [] }], ...applied.map((inner) => matchesOf(inner, kind))])
  const ifAny = (branches: readonly Shape[]): Match[] => [
    NO_MATCH,
    ...branches.filter((branch) => evaluates(branch, kind)).flatMap((branch) => given(branch, branch)),
  ]
  return product([
    [{ conditions: [], parts: [shape] }],
    ...all.map((part) => matchesOf(part, kind)),
    ...any.map((branch) => ifAny([branch])),
    ifAny(one),
    ...conditionals
      .filter((rule) => [rule.if, rule.then, rule.else].some((inner) => evaluates(inner, kind)))
      .map((rule) => [...given(rule.if, rule.if, rule.then), ...given(not(rule.if), rule.else)]),
  ])
}

function closure(shape: Shape, parts: Shape[], kind: number, rest: Shape): Shape {
  const leavesNothing = (part: Shape): unknown =>
    (kind === Kind.object ? part.object?.additional : part.array?.rest) ?? (part !== shape && restOf(part, kind))
  if (parts.some(leavesNothing)) return ANYTHING
  if (kind === Kind.object) {
    const names = parts.flatMap(({ object }) => [...(object?.properties.keys() ?? [])])
    const patterns = parts.flatMap(({ object }) => object?.patterns ?? [])
    return shapeOf({
      object: {
        properties: new Map(names.map((name) => [name, ANYTHING])),
        patterns: patterns.map(({ pattern }) => ({ pattern, shape: ANYTHING })),
        additional: rest,
      },
    })
  }
  const prefix = Array<Shape>(Math.max(...parts.map(({ array }) => array?.prefix.length ?? 0))).fill(ANYTHING)
  const contained = shape.logic?.containsEvaluates ? parts.flatMap(({ array }) => array?.contains?.shape ?? []) : []
  return shapeOf({ array: { prefix, rest: shapeOf({ logic: { any: [rest, ...contained] } }) } })
}

/** Given the shape's other rules, its `unevaluated…` keyword holds exactly when one of these does. */
export function unevaluatedCases(shape: Shape, kind: number): Shape[] | undefined {
  const rest = restOf(shape, kind)
  if (!rest) return undefined
  const cache = kind === Kind.object ? known[Kind.object] : known[Kind.array]
  let cases = cache.get(shape)
  if (!cases) {
    cases = matchesOf(shape, kind).map(({ conditions, parts }) =>
      allOf([...conditions, closure(shape, parts, kind, rest)]),
    )
    cache.set(shape, cases)
  }
  return cases
}
