import type { Json, JsonObject } from '@/lib/model/json'
import { spend } from '../budget'
import { propertyShapes } from '../parts'
import type { Pattern } from '../patterns/pattern'
import { Kind, Shape, shapeOf, type ObjectRules } from '../shape'
import { accepts } from '../validate'
import type { Case } from './case'
import type { Solver } from './solver'

type Demand = NonNullable<ObjectRules['some']>

/** A property under a name that no rule mentions: what its name and its value have to be. */
interface Stranger {
  names: Shape[]
  written: Shape[]
  held: Shape[]
}

/** The properties chosen so far. Each known name comes with what is demanded of it beyond the rules. */
interface Draft {
  known: Map<string, Shape[]>
  strangers: Stranger[]
}

/** Its place makes "extra" the first name to be tried. */
const ANY_NAME = Object.assign(new Shape(undefined, undefined, 'properties', 'extra'), { kinds: Kind.string })

export class ObjectFinder {
  private readonly rules: ObjectRules[]
  private readonly minProperties: number
  private readonly maxProperties: number
  private knownNames?: string[]

  constructor(
    private readonly solver: Solver,
    private readonly current: Case,
    private readonly parts: readonly Shape[],
  ) {
    this.rules = parts.flatMap(({ object }) => object ?? [])
    this.minProperties = Math.max(0, ...this.rules.map((rules) => rules.minProperties))
    this.maxProperties = Math.min(...this.rules.map((rules) => rules.maxProperties))
  }

  /** A quick test of what some of the parts add. False is a proof, and true is not. */
  admits(added: readonly Shape[]): boolean {
    const isRequired = (name: string): boolean => this.rules.some(({ required }) => required.has(name))
    for (const { object } of added) {
      if (!object) continue
      const { properties, required, additional, patterns, names, some } = object
      spend(5 + properties.size)
      const touched =
        additional || patterns || names ? this.required() : [...required, ...[...properties.keys()].filter(isRequired)]
      for (const name of touched) if (this.valueOf(name) === undefined) return false
      if (some && this.placements(some, { known: new Map(), strangers: [] }).next().done) return false
      if ((object.minProperties > 0 || object.maxProperties < Infinity) && this.find() === undefined) return false
    }
    return true
  }

  find(): JsonObject | undefined {
    const required = this.required()
    if (Math.max(required.size, this.minProperties) > this.maxProperties) return undefined
    for (const name of required) if (this.valueOf(name) === undefined) return undefined
    const known = new Map([...required].map((name) => [name, []]))
    return this.meet(
      this.rules.flatMap(({ some }) => some ?? []),
      { known, strangers: [] },
    )
  }

  private required(): Set<string> {
    return new Set(this.rules.flatMap(({ required }) => [...required]))
  }

  /** Every name that a rule mentions, in the order written. */
  private get names(): string[] {
    if (this.knownNames) return this.knownNames
    const all = [...this.rules, ...this.current.pending.flatMap(({ object }) => object ?? [])]
    this.knownNames = [...new Set(all.flatMap(({ properties, required }) => [...properties.keys(), ...required]))]
    spend(this.knownNames.length)
    return this.knownNames
  }

  private valueOf(name: string, demands: Shape[] = []): Json | undefined {
    const { current } = this
    if (current.isUndeclared(name) || this.rules.some(({ names }) => names && !accepts(names, name))) return undefined
    // While a choice may still add to what the writer declares for this value, nothing in it counts as undeclared.
    const isSettled = propertyShapes(current.pending, name).length === 0
    const written = isSettled ? propertyShapes(current.written, name) : []
    return this.solver.find(written, [...propertyShapes(this.parts, name), ...demands])
  }

  private meet([demand, ...others]: Demand[], draft: Draft): JsonObject | undefined {
    if (draft.known.size + draft.strangers.length > this.maxProperties) return undefined
    if (!demand) return this.complete(draft)
    for (const placed of this.placements(demand, draft)) {
      const object = this.meet(others, placed)
      if (object) return object
    }
    return undefined
  }

  /** The ways to have a property that meets the demand: under a known name, a stranger's, or a new stranger's. */
  private *placements(demand: Demand, { known, strangers }: Draft): Generator<Draft> {
    for (const name of this.names) {
      if (!accepts(demand.name, name)) continue
      const demands = [...(known.get(name) ?? []), demand.value]
      if (this.valueOf(name, demands) !== undefined) yield { known: new Map(known).set(name, demands), strangers }
    }
    const meeting = ({ names, written, held }: Stranger): Stranger | undefined => {
      const stranger = { names: [...names, demand.name], written, held: [...held, demand.value] }
      const isPossible = this.nameFor(stranger) !== undefined && this.solver.find(written, stranger.held) !== undefined
      return isPossible ? stranger : undefined
    }
    for (const [index, existing] of strangers.entries()) {
      const stranger = meeting(existing)
      if (stranger) yield { known, strangers: strangers.with(index, stranger) }
    }
    for (const fresh of this.strangers()) {
      const stranger = meeting(fresh)
      if (stranger) yield { known, strangers: [...strangers, stranger] }
    }
  }

  private nameFor({ names }: Pick<Stranger, 'names'>, taken: string[] = []): string | undefined {
    const others = taken.length > 0 ? [shapeOf({ logic: { excluded: taken } })] : []
    return this.solver.find([], [...names, ...others]) as string | undefined
  }

  /** One stranger for each set of patterns that a name can match. */
  private *strangers(): Generator<Stranger> {
    const { written, pending, isClosed } = this.current
    const patternsIn = (parts: readonly Shape[]): Pattern[] =>
      parts.flatMap(({ object }) => object?.patterns?.map(({ pattern }) => pattern) ?? [])
    const declared = patternsIn([...written, ...pending])
    if (isClosed && declared.length === 0) return
    const unmentioned = shapeOf({ logic: { excluded: this.names } })
    const names = [ANY_NAME, unmentioned, ...this.rules.flatMap((rules) => rules.names ?? [])]
    for (const region of this.regions([...new Set([...patternsIn(this.parts), ...declared])], names, [])) {
      const isMatched = (pattern: Pattern): boolean => region.matched.includes(pattern)
      if (isClosed && !declared.some(isMatched)) continue
      const shapesIn = (parts: readonly Shape[]): Shape[] =>
        parts.flatMap(({ object }) => {
          const matching = object?.patterns?.filter(({ pattern }) => isMatched(pattern)) ?? []
          return matching.length > 0 ? matching.map(({ shape }) => shape) : (object?.additional ?? [])
        })
      const isSettled = shapesIn(pending).length === 0
      yield { names: region.names, written: isSettled ? shapesIn(written) : [], held: shapesIn(this.parts) }
    }
  }

  private *regions(
    [pattern, ...others]: Pattern[],
    names: Shape[],
    matched: Pattern[],
  ): Generator<{ names: Shape[]; matched: Pattern[] }> {
    if (this.nameFor({ names }) === undefined) return
    if (!pattern) return yield { names, matched }
    yield* this.regions(others, [...names, shapeOf({ string: { pattern } })], [...matched, pattern])
    yield* this.regions(others, [...names, shapeOf({ string: { unmatched: pattern } })], matched)
  }

  /** Gives the draft's properties their values, and adds as many more as `minProperties` or an example calls for. */
  private complete({ known, strangers }: Draft): JsonObject | undefined {
    const { solver, minProperties, maxProperties } = this
    const entries: [string, Json][] = []
    let size = known.size + strangers.length
    for (const name of this.names) {
      const isWanted = known.has(name) || size < minProperties || (size < maxProperties && solver.wantsExtra())
      const value = isWanted ? this.valueOf(name, known.get(name)) : undefined
      if (value === undefined) continue
      entries.push([name, value])
      if (!known.has(name)) size++
    }
    const taken: string[] = []
    const add = (stranger: Stranger): boolean => {
      spend(taken.length, 'an object too large to serve as a witness')
      const [name, value] = [this.nameFor(stranger, [...taken]), solver.find(stranger.written, stranger.held)]
      if (name === undefined || value === undefined) return false
      taken.push(name)
      entries.push([name, value])
      return true
    }
    if (!strangers.every(add)) return solver.giveUp('several demands on the few names that an object allows')
    const isEmptyMap = size === 0 && maxProperties > 0 && this.rules.some((rules) => rules.additional ?? rules.patterns)
    const wanted = isEmptyMap && solver.wantsExtra() ? Math.max(minProperties, 1) : minProperties
    if (size < wanted) for (const stranger of this.strangers()) while (size < wanted && add(stranger)) size++
    return size < minProperties ? undefined : Object.fromEntries(entries)
  }
}
