// The negation of a shape, as a list of shapes: a value fails it exactly when it has one of these faults.
import type { Likeness } from '../likeness'
import { partsOf } from '../parts'
import type { Rule } from '../requirements'
import { allOf, ANYTHING, Kind, not, NUMBER, shapeOf, withEntry, withItem, withoutProperty } from '../shape'
import { withProperty, withSomeItem, type NumberRules, type ObjectRules, type Shape } from '../shape'
import type { Case } from './case'
import { unevaluatedCases } from './unevaluated'

const OPPOSITES = [
  ['maximum', 'exclusiveMinimum'],
  ['minimum', 'exclusiveMaximum'],
  ['exclusiveMinimum', 'maximum'],
  ['exclusiveMaximum', 'minimum'],
  ['multipleOf', 'notMultipleOf'],
] as const

function numberFaults(rules: NumberRules | undefined): [Rule, Partial<NumberRules>][] {
  return OPPOSITES.filter(([rule]) => rules?.[rule] !== undefined).map(([rule, opposite]) => [
    rule,
    { [opposite]: rules?.[rule] },
  ])
}

/** The ways to break one of a shape's own rules, short of looking into a property or an item. */
export function* ruleFaults(part: Shape, kinds: number): Generator<[Rule, Shape]> {
  const { values, string, array, object } = part
  if (values) yield ['values', shapeOf({ logic: { excluded: values } })]
  if (kinds & NUMBER) {
    for (const [rule, number] of numberFaults(part.number)) yield [rule, shapeOf({ kinds: NUMBER, number })]
  }
  if (string && kinds & Kind.string) {
    const fault = (rules: Partial<typeof string>): Shape => shapeOf({ kinds: Kind.string, string: rules })
    const { syntax, pattern, minLength, maxLength } = string
    if (syntax) yield ['syntax', fault({ unmatched: syntax })]
    if (pattern) yield ['pattern', fault({ unmatched: pattern })]
    if (minLength > 0) yield ['minLength', fault({ maxLength: minLength - 1 })]
    if (maxLength < Infinity) yield ['maxLength', fault({ minLength: maxLength + 1 })]
    for (const [rule, numeric] of numberFaults(string.numeric)) yield [rule, fault({ numeric })]
  }
  if (array && kinds & Kind.array) {
    const fault = (rules: Partial<typeof array>): Shape => shapeOf({ kinds: Kind.array, array: rules })
    const { minItems, maxItems, unique, contains } = array
    if (minItems > 0) yield ['minItems', fault({ maxItems: minItems - 1 })]
    if (maxItems < Infinity) yield ['maxItems', fault({ minItems: maxItems + 1 })]
    if (unique) yield ['unique', fault({ unique: false })]
    if (contains?.min) yield ['contains', fault({ contains: { ...contains, min: 0, max: contains.min - 1 } })]
    if (contains && contains.max < Infinity) {
      yield ['contains', fault({ contains: { ...contains, min: contains.max + 1, max: Infinity } })]
    }
  }
  if (object && kinds & Kind.object) {
    const fault = (rules: Partial<typeof object>): Shape => shapeOf({ kinds: Kind.object, object: rules })
    const { minProperties, maxProperties, names } = object
    if (minProperties > 0) yield ['minProperties', fault({ maxProperties: minProperties - 1 })]
    if (maxProperties < Infinity) yield ['maxProperties', fault({ minProperties: maxProperties + 1 })]
    if (names) yield ['names', withEntry(not(names), ANYTHING)]
  }
}

/** The names that `additionalProperties` speaks of. */
export function additionalNames({ properties, patterns = [] }: ObjectRules): Shape {
  const all = patterns.map(({ pattern }) => shapeOf({ string: { unmatched: pattern } }))
  return shapeOf({ logic: { all, excluded: [...properties.keys()] } })
}

/** The ways to match more than one of the branches. */
function overlaps(branches: readonly Shape[]): Shape[] {
  return branches
    .slice(0, -1)
    .map((first, index) => shapeOf({ logic: { all: [first], any: branches.slice(index + 1) } }))
}

function addObjectFaults(rules: ObjectRules, held: ObjectRules[], { alike }: Likeness, faults: Shape[]): void {
  for (const name of rules.required) {
    if (!held.some(({ required }) => required.has(name))) faults.push(withoutProperty(name))
  }
  const isGiven = (name: string, shape: Shape): boolean => {
    for (const { properties } of held) {
      const given = properties.get(name)
      if (given && alike(given, shape)) return true
    }
    return shape === ANYTHING
  }
  for (const [name, shape] of rules.properties) if (!isGiven(name, shape)) faults.push(withProperty(name, not(shape)))
  for (const { pattern, shape } of rules.patterns ?? []) {
    faults.push(withEntry(shapeOf({ string: { pattern } }), not(shape)))
  }
  if (rules.additional) faults.push(withEntry(additionalNames(rules), not(rules.additional)))
}

function logicFaults(part: Shape, current: Case, likeness: Likeness): Shape[] {
  const { any, one, not: refused, conditionals = [] } = part.logic ?? {}
  const held = current.held.flatMap(({ logic }) => logic ?? [])
  const possible = (branches: readonly Shape[]): Shape[] =>
    current.candidates(branches).filter((branch) => !current.clashesWith(branch))
  const faults = refused ? [refused] : []
  if (any && !held.some((logic) => likeness.allAlike(logic.any, any))) faults.push(allOf(possible(any).map(not)))
  if (one && !held.some((logic) => likeness.allAlike(logic.one, one))) {
    const branches = possible(one)
    faults.push(allOf(branches.map(not)), ...overlaps(branches))
  }
  for (const rule of conditionals) {
    if (held.some((logic) => logic.conditionals?.some((given) => likeness.conditionalsAlike(given, rule)))) continue
    if (rule.then) faults.push(allOf([rule.if, not(rule.then)]))
    if (rule.else) faults.push(allOf([not(rule.if), not(rule.else)]))
  }
  const cases = current.kind & (Kind.object | Kind.array) && unevaluatedCases(part, current.kind)
  if (cases) faults.push(allOf(possible(cases).map(not)))
  return faults
}

/** For a shape that admits the case's kind. Faults that the case plainly rules out are left out. */
export function faultsOf(shape: Shape, current: Case, likeness: Likeness): Shape[] {
  const { kind, held } = current
  const faults: Shape[] = []
  for (const part of partsOf(shape)) {
    if (held.some((given) => likeness.alike(given, part))) continue
    const { object, array } = part
    if (object && kind === Kind.object) {
      const given = held.flatMap((other) => other.object ?? [])
      addObjectFaults(object, given, likeness, faults)
    }
    for (const [, fault] of ruleFaults(part, kind)) faults.push(fault)
    if (array && kind === Kind.array) {
      for (const [index, item] of array.prefix.entries()) faults.push(withItem(index, not(item)))
      if (array.rest) faults.push(withSomeItem(array.prefix.length, not(array.rest)))
    }
    if (part.logic) faults.push(...logicFaults(part, current, likeness))
  }
  return faults
}
