import { toPointer, type Json, type JsonObject } from '@/lib/model/json'
import type { PayloadProblem } from '../format'
import { spend } from './budget'
import { DECIMAL_SYNTAX, isLess, isMultiple } from './decimal'
import { areDistinct, isAmong } from './equal-values'
import { itemShape, kindsOf, partsOf, valuesOf } from './parts'
import { requirementOf, type Rule } from './requirements'
import { kindOf, type ArrayRules, type Logic, type NumberRules, type Numeral, type ObjectRules } from './shape'
import type { Shape, StringRules } from './shape'

const MOST_PROBLEMS = 100
/** The work that one payload may take. */
export const VALIDATION_STEPS = 20_000_000

/** Without one of these, a check stops at the first broken rule and words nothing. */
export class PayloadProblems {
  readonly found: PayloadProblem[] = []
  readonly path: (string | number)[] = []

  add(predicate: string): false {
    const name = this.path.findLast((step) => typeof step === 'string')
    const holder = name === undefined ? 'the payload' : JSON.stringify(name)
    const index = this.path.at(-1)
    const subject = typeof index === 'number' ? `Item ${index} of ${holder}` : holder.replace(/^t/, 'T')
    const problem = { pointer: toPointer(this.path), message: `${subject} ${predicate}.` }
    const isKnown = ({ pointer, message }: PayloadProblem): boolean =>
      pointer === problem.pointer && message === problem.message
    if (this.found.length < MOST_PROBLEMS && !this.found.some(isKnown)) this.found.push(problem)
    return false
  }

  at(step: string | number, check: () => unknown): false {
    this.path.push(step)
    check()
    this.path.pop()
    return false
  }
}

function broken(shape: Shape, rule: Rule, problems: PayloadProblems | undefined): false {
  return problems?.add(`must ${requirementOf(shape, rule)}`) ?? false
}

export function brokenNumberRule(rules: NumberRules, value: Numeral): keyof NumberRules | undefined {
  if (rules.minimum !== undefined && isLess(value, rules.minimum)) return 'minimum'
  if (rules.maximum !== undefined && isLess(rules.maximum, value)) return 'maximum'
  if (rules.exclusiveMinimum !== undefined && !isLess(rules.exclusiveMinimum, value)) return 'exclusiveMinimum'
  if (rules.exclusiveMaximum !== undefined && !isLess(value, rules.exclusiveMaximum)) return 'exclusiveMaximum'
  if (rules.multipleOf !== undefined && !isMultiple(value, rules.multipleOf)) return 'multipleOf'
  if (rules.notMultipleOf !== undefined && isMultiple(value, rules.notMultipleOf)) return 'notMultipleOf'
  return undefined
}

export function brokenStringRule(rules: StringRules, text: string): Rule | undefined {
  // A code point is one or two code units, so most strings need no counting.
  if (text.length > rules.maxLength || text.length < 2 * rules.minLength) {
    const length = text.length - (text.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0)
    if (length > rules.maxLength) return 'maxLength'
    if (length < rules.minLength) return 'minLength'
  }
  if (rules.syntax?.test(text) === false) return 'syntax'
  if (rules.pattern?.test(text) === false) return 'pattern'
  if (rules.unmatched?.test(text)) return 'not'
  return rules.numeric && (DECIMAL_SYNTAX.test(text) ? brokenNumberRule(rules.numeric, text) : 'syntax')
}

export function accepts(shape: Shape, value: Json, problems?: PayloadProblems): boolean {
  if ((shape.kinds & kindOf(value)) === 0) return broken(shape, 'type', problems)
  if (shape.values && !isAmong(value, shape.values)) return broken(shape, 'values', problems)
  let isValid = true
  if (typeof value === 'string') {
    const rule = shape.string && brokenStringRule(shape.string, value)
    if (rule) isValid = broken(shape, rule, problems)
  } else if (typeof value === 'number') {
    const rule = shape.number && brokenNumberRule(shape.number, value)
    if (rule) isValid = broken(shape, rule, problems)
  } else if (Array.isArray(value)) {
    if (shape.array) isValid = acceptsArray(shape, shape.array, value, problems)
  } else if (shape.object && typeof value === 'object' && value !== null) {
    isValid = acceptsObject(shape, shape.object, value, problems)
  }
  if (!shape.logic || (!isValid && !problems)) return isValid
  return acceptsLogic(shape, shape.logic, value, problems) && isValid
}

function acceptsMember(shape: Shape, value: Json, step: string | number, problems?: PayloadProblems): boolean {
  if (!problems) return accepts(shape, value)
  problems.path.push(step)
  const isValid = accepts(shape, value, problems)
  problems.path.pop()
  return isValid
}

function acceptsArray(shape: Shape, rules: ArrayRules, items: Json[], problems?: PayloadProblems): boolean {
  let isValid = true
  if (items.length < rules.minItems) isValid = broken(shape, 'minItems', problems)
  if (items.length > rules.maxItems) isValid = broken(shape, 'maxItems', problems)
  for (let index = 0; index < items.length && (isValid || problems); index++) {
    const item = itemShape(rules, index)
    if (item && !acceptsMember(item, items[index] ?? null, index, problems)) isValid = false
  }
  if (rules.unique !== undefined && areDistinct(items) !== rules.unique) isValid = broken(shape, 'unique', problems)
  if (rules.contains) {
    const { shape: wanted, from, min, max } = rules.contains
    const count = items.filter((item, index) => index >= from && accepts(wanted, item)).length
    if (count < min || count > max) isValid = broken(shape, 'contains', problems)
  }
  spend(items.length >> 2)
  return isValid
}

function acceptsObject(shape: Shape, rules: ObjectRules, object: JsonObject, problems?: PayloadProblems): boolean {
  const { properties, patterns, additional, names, required, some } = rules
  let isValid = true
  let count = 0
  for (const name of required) {
    if (Object.hasOwn(object, name)) continue
    if (!problems) return false
    isValid = problems.at(name, () => problems.add('is required'))
  }
  for (const name in object) {
    const value = object[name] ?? null
    const declared = properties.get(name)
    let isListed = declared !== undefined
    count++
    if (declared && !acceptsMember(declared, value, name, problems)) isValid = false
    for (const entry of patterns ?? []) {
      if (!entry.pattern.test(name)) continue
      isListed = true
      if (!acceptsMember(entry.shape, value, name, problems)) isValid = false
    }
    if (!isListed && additional && !acceptsMember(additional, value, name, problems)) isValid = false
    if (names && !accepts(names, name)) isValid = !!problems?.at(name, () => problems.add('is not an allowed name'))
    if (!isValid && !problems) break
  }
  spend(count)
  if (!isValid && !problems) return false
  if (count < rules.minProperties) isValid = broken(shape, 'minProperties', problems)
  if (count > rules.maxProperties) isValid = broken(shape, 'maxProperties', problems)
  if (!some) return isValid
  const isWanted = ([name, value]: [string, Json]): boolean => accepts(some.name, name) && accepts(some.value, value)
  return isValid && Object.entries(object).some(isWanted)
}

function acceptsLogic(shape: Shape, logic: Logic, value: Json, problems?: PayloadProblems): boolean {
  const { all, any, one, conditionals, excluded } = logic
  spend(1 + (any?.length ?? 0) + (one?.length ?? 0))
  let isValid = true
  for (const part of all) if (!accepts(part, value, problems)) isValid = false
  if (!isValid && !problems) return false
  if (any && !any.some((branch) => accepts(branch, value))) isValid = rejectedByAll(shape, any, value, problems)
  if (one) {
    const matches = one.filter((branch) => accepts(branch, value)).length
    if (matches === 0) isValid = rejectedByAll(shape, one, value, problems)
    if (matches > 1) isValid = broken(shape, 'overlap', problems)
  }
  if (logic.not && accepts(logic.not, value)) isValid = broken(shape, 'not', problems)
  if (excluded && isAmong(value, excluded)) isValid = broken(shape, 'not', problems)
  for (const conditional of conditionals ?? []) {
    const consequence = accepts(conditional.if, value) ? conditional.then : conditional.else
    if (consequence && !accepts(consequence, value, problems)) isValid = false
  }
  return isValid && acceptsUnevaluated(shape, logic, value, problems)
}

/** Where the value's kind and tags point to one branch, that branch's complaints are the helpful ones. */
function rejectedByAll(shape: Shape, branches: readonly Shape[], value: Json, problems?: PayloadProblems): false {
  if (!problems) return false
  const ofKind = branches.filter((branch) => kindsOf(branch) & kindOf(value))
  const hasItsTags = (part: Shape): boolean =>
    Object.entries(value ?? {}).every(([name, member]) => {
      const property = part.object?.properties.get(name) ?? part.object?.additional
      const tags = property && valuesOf(property)
      return property?.kinds !== 0 && (tags?.length !== 1 || isAmong(member, tags))
    })
  const [meant, other] = ofKind.length > 1 ? ofKind.filter((branch) => partsOf(branch).every(hasItsTags)) : ofKind
  if (!meant || other) return broken(shape, 'union', problems)
  accepts(meant, value, problems)
  return false
}

/** The subschemas of a shape that accepts the value, which themselves apply to it. */
export function appliedIn(shape: Shape, value: Json): Shape[] {
  const { all = [], any = [], one = [], conditionals = [] } = shape.logic ?? {}
  const consequences = conditionals.flatMap((rule) => (accepts(rule.if, value) ? [rule.if, rule.then] : [rule.else]))
  const passing = [...any, ...one].filter((branch) => accepts(branch, value))
  return [...all, ...passing, ...consequences.filter((consequence) => !!consequence)]
}

function acceptsUnevaluated(shape: Shape, logic: Logic, value: Json, problems?: PayloadProblems): boolean {
  if (typeof value !== 'object' || value === null) return true
  const keyword = Array.isArray(value) ? 'unevaluatedItems' : 'unevaluatedProperties'
  const rest = logic[keyword]
  if (!rest) return true
  const applied = new Set([shape])
  for (const part of applied) {
    if (part !== shape && part.logic?.[keyword]) return true
    for (const inner of appliedIn(part, value)) applied.add(inner)
  }
  const evaluates = ({ array, object }: Shape, step: string | number, member: Json): boolean => {
    if (typeof step === 'string') {
      const matches = object?.patterns?.some(({ pattern }) => pattern.test(step))
      return !!(object?.additional || object?.properties.has(step) || matches)
    }
    const contained = logic.containsEvaluates ? array?.contains?.shape : undefined
    return !!itemShape(array, step) || (!!contained && accepts(contained, member))
  }
  const parts = [...applied]
  const members: [string | number, Json][] = Array.isArray(value) ? [...value.entries()] : Object.entries(value)
  return members
    .filter(([step, member]) => !parts.some((part) => evaluates(part, step, member)))
    .map(([step, member]) => acceptsMember(rest, member, step, problems))
    .every(Boolean)
}
