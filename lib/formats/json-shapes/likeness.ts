import { spend } from './budget'
import { areEqual } from './equal-values'
import type { ArrayRules, Conditional, Logic, Meaning, NumberRules, ObjectRules, Shape, StringRules } from './shape'

/** Two shapes whose likeness is taken on trust until their turn comes, and the pair that relies on it. */
interface Claim {
  a: Shape
  b: Shape
  needer?: Claim
}

function both<T>(a: T | undefined, b: T | undefined, match: (a: T, b: T) => boolean): boolean {
  return a === b || (a !== undefined && b !== undefined && match(a, b))
}

function pairwise<T>(
  a: readonly T[] | undefined,
  b: readonly T[] | undefined,
  match: (a: T, b: T) => boolean,
): boolean {
  return a === b || (!!a && a.length === b?.length && a.every((item, index) => match(item, b[index] as T)))
}

const numbersMatch = (a: NumberRules, b: NumberRules): boolean =>
  a.minimum === b.minimum &&
  a.maximum === b.maximum &&
  a.exclusiveMinimum === b.exclusiveMinimum &&
  a.exclusiveMaximum === b.exclusiveMaximum &&
  a.multipleOf === b.multipleOf &&
  a.notMultipleOf === b.notMultipleOf

const stringsMatch = (a: StringRules, b: StringRules): boolean =>
  a.minLength === b.minLength &&
  a.maxLength === b.maxLength &&
  a.syntax === b.syntax &&
  a.pattern?.source === b.pattern?.source &&
  a.unmatched === b.unmatched &&
  both(a.numeric, b.numeric, numbersMatch)

const meaningsMatch = (a: Meaning, b: Meaning): boolean =>
  a.unit === b.unit &&
  a.currency === b.currency &&
  a.format === b.format &&
  a.encoding === b.encoding &&
  a.compression === b.compression &&
  a.mediaType === b.mediaType &&
  a.logical === b.logical &&
  a.scale === b.scale &&
  a.precision === b.precision &&
  areEqual(a.default, b.default)

/**
 * Tells when two shapes have the same rules and meaning all the way down, which settles most of a comparison at little
 * cost. Shapes that are not alike may still accept the same values.
 */
export class Likeness {
  private readonly settled = new Map<Shape, Map<Shape, boolean>>()
  private claims: Claim[] = []
  private current?: Claim

  readonly alike = (a: Shape, b: Shape): boolean => {
    if (a === b) return true
    if (a.kinds !== b.kinds) return false
    if (!a.object && !a.logic && !a.array) return this.match(a, b)
    return this.settled.get(a)?.get(b) ?? this.prove(a, b)
  }

  allAlike(a: readonly Shape[] | undefined, b: readonly Shape[] | undefined): boolean {
    return pairwise(a, b, this.alike)
  }

  conditionalsAlike(a: Conditional, b: Conditional): boolean {
    return this.alike(a.if, b.if) && both(a.then, b.then, this.alike) && both(a.else, b.else, this.alike)
  }

  /** References are followed from a queue, so neither a cycle nor a long chain of them is a danger. */
  private prove(a: Shape, b: Shape): boolean {
    const claims: Claim[] = (this.claims = [{ a, b }])
    const checked: Claim[] = []
    let isTrue = true
    for (let index = 0; isTrue && index < claims.length; index++) {
      const claim = (this.current = claims[index] as Claim)
      const known = this.settled.get(claim.a)?.get(claim.b)
      spend(2)
      if (known === undefined) {
        this.settle(claim, true)
        checked.push(claim)
      }
      isTrue = known ?? this.match(claim.a, claim.b)
    }
    if (isTrue) return true
    for (const claim of checked) this.settled.get(claim.a)?.delete(claim.b)
    for (let claim = this.current; claim; claim = claim.needer) this.settle(claim, false)
    return false
  }

  private settle({ a, b }: Claim, isTrue: boolean): void {
    if (!this.settled.get(a)?.set(b, isTrue)) this.settled.set(a, new Map([[b, isTrue]]))
  }

  private readonly claim = (a: Shape, b: Shape): boolean => this.claims.push({ a, b, needer: this.current }) > 0

  private readonly match = (a: Shape, b: Shape): boolean =>
    a.kinds === b.kinds &&
    a.typeName === b.typeName &&
    (a.values === b.values || pairwise(a.values, b.values, areEqual)) &&
    (a.number === b.number || both(a.number, b.number, numbersMatch)) &&
    (a.string === b.string || both(a.string, b.string, stringsMatch)) &&
    (a.meaning === b.meaning || both(a.meaning, b.meaning, meaningsMatch)) &&
    (a.array === b.array || both(a.array, b.array, this.arraysMatch)) &&
    (a.object === b.object || both(a.object, b.object, this.objectsMatch)) &&
    (a.logic === b.logic || both(a.logic, b.logic, this.logicMatches))

  private readonly arraysMatch = (a: ArrayRules, b: ArrayRules): boolean =>
    a.minItems === b.minItems &&
    a.maxItems === b.maxItems &&
    a.unique === b.unique &&
    pairwise(a.names, b.names, Object.is) &&
    pairwise(a.prefix, b.prefix, this.match) &&
    both(a.rest, b.rest, this.match) &&
    both(a.contains, b.contains, (x, y) => x.from === y.from && x.min === y.min && x.max === y.max) &&
    both(a.contains?.shape, b.contains?.shape, this.match)

  private readonly objectsMatch = (a: ObjectRules, b: ObjectRules): boolean => {
    if (a.properties.size !== b.properties.size || a.required.size !== b.required.size || a.some || b.some) return false
    if (a.minProperties !== b.minProperties || a.maxProperties !== b.maxProperties) return false
    for (const name of a.required) if (!b.required.has(name)) return false
    for (const [name, shape] of a.properties) {
      const other = b.properties.get(name)
      if (!other || !this.match(shape, other)) return false
    }
    return (
      both(a.additional, b.additional, this.match) &&
      both(a.names, b.names, this.match) &&
      pairwise(a.patterns, b.patterns, (x, y) => x.pattern.source === y.pattern.source && this.match(x.shape, y.shape))
    )
  }

  private readonly logicMatches = (a: Logic, b: Logic): boolean =>
    a.excluded === b.excluded &&
    pairwise(a.ordered, b.ordered, Object.is) &&
    a.containsEvaluates === b.containsEvaluates &&
    pairwise(a.all, b.all, this.claim) &&
    pairwise(a.any, b.any, this.match) &&
    pairwise(a.one, b.one, this.match) &&
    both(a.not, b.not, this.match) &&
    both(a.unevaluatedProperties, b.unevaluatedProperties, this.match) &&
    both(a.unevaluatedItems, b.unevaluatedItems, this.match) &&
    pairwise(
      a.conditionals,
      b.conditionals,
      (x, y) => this.match(x.if, y.if) && both(x.then, y.then, this.match) && both(x.else, y.else, this.match),
    )
}
