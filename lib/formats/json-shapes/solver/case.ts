import { isJsonObject, type Json } from '@/lib/model/json'
import { spend } from '../budget'
import { isClosed, isListed, speaksOfOthers } from '../declared'
import { isAmong } from '../equal-values'
import { kindsOf, partsOf, possiblePartsOf } from '../parts'
import { allOf, ANYTHING, Kind, kindOf, not, NOTHING, shapeOf, withProperty, type Shape } from '../shape'
import { DiscriminatorIndex, discriminatorsOf, discriminatorValues } from '../discriminators'
import { unevaluatedCases } from './unevaluated'

/** Something still to decide about the value: at least one of the options holds. */
export interface Choice {
  /** `extra` offers more members of a writer's `anyOf`, which may declare more properties. None need be taken. */
  origin: 'union' | 'extra' | 'refusal' | 'conditional'
  /** Absent for a refusal whose ways to fail are not yet listed. */
  options?: readonly Shape[]
  isWritten?: boolean
  refused?: Shape
  /** Those of them that are not taken must fail. */
  exclusive?: readonly Shape[]
}

/** The shape of exactly one object or array, spelled as rules, so that it has ways to fail. */
function literal(value: Json): Shape {
  if (Array.isArray(value)) {
    const { length } = value
    return shapeOf({ kinds: Kind.array, array: { prefix: value.map(literal), minItems: length, maxItems: length } })
  }
  if (!isJsonObject(value)) return shapeOf({ values: [value] })
  const properties = new Map(Object.entries(value).map(([name, member]) => [name, literal(member)]))
  return shapeOf({
    kinds: Kind.object,
    object: { properties, required: new Set(properties.keys()), additional: NOTHING },
  })
}

/** The last option is exact. Those before it are shortcuts: to differ from all the objects in one property. */
function waysToDiffer(values: Json[]): Shape[] {
  const objects = values.filter(isJsonObject)
  const shortcuts = Object.keys(objects[0] ?? {}).map((name) => {
    const excluded = objects.flatMap((object) => (Object.hasOwn(object, name) ? [object[name] ?? null] : []))
    return withProperty(name, shapeOf({ logic: { excluded } }))
  })
  return [...shortcuts, allOf(values.map((value) => not(literal(value))))]
}

const INDEXED_FROM = 8
const indexes = new WeakMap<readonly Shape[], DiscriminatorIndex<Shape>>()

/** What is assumed of a value of one kind, on one path of the search. */
export class Case {
  private knownPending?: readonly Shape[]
  private knownClosed?: boolean

  constructor(
    readonly kind: number,
    /** The shapes whose own rules hold. */
    readonly held: Shape[] = [],
    /** Those of them that come from a writer who sends only declared properties. */
    readonly written: Shape[] = [],
    readonly refused: Shape[] = [],
    public choices: Choice[] = [],
  ) {}

  /** The case in which a choice is made. Without an option, it is only dropped. */
  taking(choice: Choice, option?: Shape): Case {
    const choices = this.choices.filter((other) => other !== choice)
    const next = new Case(this.kind, [...this.held], [...this.written], [...this.refused], choices)
    spend(10 + choices.length + this.held.length)
    if (!option) return next
    const { origin, options = [], isWritten = false, exclusive } = choice
    next.assume(option, isWritten)
    for (const rival of next.candidates(exclusive ?? []))
      if (rival !== option) next.choices.push({ origin: 'refusal', refused: rival })
    if (isWritten && !exclusive && origin !== 'conditional' && this.kind & (Kind.object | Kind.array)) {
      const others = next.candidates(options)
      const later = others.slice(others.indexOf(option) + 1)
      if (later.length > 0) next.choices.push({ origin: 'extra', options: later, isWritten })
    }
    return next
  }

  assume(shape: Shape, isWritten: boolean): void {
    for (const part of partsOf(shape)) {
      const { logic } = part
      if (logic?.not?.knownNegation === part) {
        this.choices.push({ origin: 'refusal', refused: logic.not })
        continue
      }
      spend(1 + (this.held.length >> 5))
      if ((isWritten ? this.written : this.held).includes(part)) continue
      if (isWritten) this.written.push(part)
      if (!isWritten || !this.held.includes(part)) this.held.push(part)
      if (logic) this.addChoices(part, isWritten)
    }
  }

  private addChoices(part: Shape, isWritten: boolean): void {
    const { any, one, not: refused, conditionals = [], excluded = [] } = part.logic ?? {}
    if (any) this.choices.push({ origin: 'union', options: any, isWritten })
    if (one) this.choices.push({ origin: 'union', options: one, isWritten, exclusive: one })
    if (refused) this.choices.push({ origin: 'refusal', refused })
    for (const rule of conditionals) {
      const options = [allOf([rule.if, rule.then ?? ANYTHING]), allOf([not(rule.if), rule.else ?? ANYTHING])]
      // The smallest payload sets off no condition.
      if (!rule.else) options.reverse()
      this.choices.push({ origin: 'conditional', options, isWritten })
    }
    if (!(this.kind & (Kind.object | Kind.array))) return
    const cases = unevaluatedCases(part, this.kind)
    if (cases) this.choices.push({ origin: 'union', options: cases })
    const unwanted = excluded.filter((value) => kindOf(value) === this.kind)
    if (unwanted.length > 0) this.choices.push({ origin: 'union', options: waysToDiffer(unwanted) })
  }

  /** The writer's subschemas that may yet turn out to apply. */
  get pending(): readonly Shape[] {
    if (this.knownPending) return this.knownPending
    this.knownPending = possiblePartsOf(this.choices.flatMap(({ isWritten, options }) => (isWritten && options) || []))
    spend(this.knownPending.length)
    return this.knownPending
  }

  /** Whether the writer sends only listed properties, however the open choices go. */
  get isClosed(): boolean {
    return (this.knownClosed ??= isClosed(this.written) && !this.pending.some(speaksOfOthers))
  }

  isUndeclared(name: string): boolean {
    return !isListed(this.written, name) && this.isClosed && !isListed(this.pending, name)
  }

  requires(name: string): boolean {
    return this.held.some(({ object }) => object?.required.has(name))
  }

  /** The branches, less those that the value's discriminator rules out. */
  candidates(branches: readonly Shape[]): readonly Shape[] {
    if (this.kind !== Kind.object || branches.length < INDEXED_FROM) return branches
    let index = indexes.get(branches)
    if (!index) {
      spend(10 * branches.length)
      indexes.set(branches, (index = new DiscriminatorIndex(branches, partsOf)))
    }
    return this.requires(index.name) ? index.matching(this.held) : branches
  }

  /** True only when a glance shows that no value of this case has the shape. */
  clashesWith(shape: Shape): boolean {
    spend(4)
    if (!(kindsOf(shape) & this.kind)) return true
    if (this.kind !== Kind.object) return false
    return partsOf(shape).some((part) => {
      if (!part.object) return false
      const { required } = part.object
      for (const [name, values] of discriminatorsOf(part)) {
        if (this.excludes(name, values) && (required.has(name) || this.requires(name))) return true
      }
      for (const name of required) if (this.forbids(name)) return true
      return false
    })
  }

  private excludes(name: string, values: readonly Json[]): boolean {
    const allowed = discriminatorValues(this.held, name)
    return allowed !== undefined && !allowed.some((value) => isAmong(value, values))
  }

  private forbids(name: string): boolean {
    const isBanned = ({ object }: Shape): boolean =>
      (object?.properties.get(name) ?? (object?.patterns ? undefined : object?.additional))?.kinds === 0
    return this.held.some(isBanned) || this.isUndeclared(name)
  }
}
