// The words for a shape's rules, shared by the validator's problems and the comparison's findings.
import type { Json } from '@/lib/model/json'
import { kindsOf } from './parts'
import { Kind, NUMBER, type NumberRules, type Shape } from './shape'

export type Rule =
  | keyof NumberRules
  | 'type'
  | 'values'
  | 'minLength'
  | 'maxLength'
  | 'syntax'
  | 'pattern'
  | 'minItems'
  | 'maxItems'
  | 'unique'
  | 'contains'
  | 'minProperties'
  | 'maxProperties'
  | 'names'
  | 'union'
  | 'overlap'
  | 'not'

const LISTED_VALUES = 8

export function kindNames(kinds: number): string[] {
  return Object.entries(Kind).flatMap(([name, kind]) => {
    if (!(kinds & kind) || (kind === Kind.integer && (kinds & NUMBER) === NUMBER)) return []
    return kind === Kind.fraction ? 'number' : name
  })
}

function withArticle(type: string): string {
  return type === 'null' ? type : `${/^[aeio]/.test(type) ? 'an' : 'a'} ${type}`
}

export function listValues(values: readonly Json[], conjunction = 'or'): string {
  const texts = values.slice(0, LISTED_VALUES).map((value) => JSON.stringify(value))
  if (values.length > texts.length) texts.push(`${values.length - texts.length} more`)
  const last = texts.pop() ?? 'nothing'
  return texts.length > 0 ? `${texts.join(', ')} ${conjunction} ${last}` : last
}

function counted(count: number | undefined, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`
}

function typeRequirement(shape: Shape): string {
  const { kinds, typeName } = shape
  if (kinds === 0) return 'be left out'
  const names = typeName && kinds !== Kind.null ? [typeName, ...kindNames(kinds & Kind.null)] : kindNames(kinds)
  return `be ${names.map(withArticle).join(' or ')}${shape.string?.numeric ? ' (digits in a string)' : ''}`
}

/** Completes "It must …". */
export function requirementOf(shape: Shape, rule: Rule): string {
  const { string, array, object } = shape
  const number = shape.number ?? string?.numeric
  switch (rule) {
    case 'type':
      return typeRequirement(shape)
    case 'syntax':
      return `be a valid ${(shape.typeName === 'string' && shape.meaning?.format) || shape.typeName}`
    case 'values':
      return `be ${listValues(shape.values ?? [])}`
    case 'minimum':
      return `be at least ${number?.minimum}`
    case 'maximum':
      return `be at most ${number?.maximum}`
    case 'exclusiveMinimum':
      return `be more than ${number?.exclusiveMinimum}`
    case 'exclusiveMaximum':
      return `be less than ${number?.exclusiveMaximum}`
    case 'multipleOf':
      return `be a multiple of ${number?.multipleOf}`
    case 'minLength':
      return `have at least ${counted(string?.minLength, 'character')}`
    case 'maxLength':
      return `have at most ${counted(string?.maxLength, 'character')}`
    case 'pattern':
      return `match the pattern ${shape.node?.pattern ?? string?.pattern?.source}`
    case 'minItems':
      return `have at least ${counted(array?.minItems, 'item')}`
    case 'maxItems':
      return `have at most ${counted(array?.maxItems, 'item')}`
    case 'unique':
      return 'have no repeated items'
    case 'contains': {
      const { min, max } = array?.contains ?? {}
      const amount = max === Infinity ? `at least ${counted(min, 'item')}` : `${min} to ${counted(max, 'item')}`
      return `have ${amount} matching "contains"`
    }
    case 'minProperties':
      return `have at least ${counted(object?.minProperties, 'property', 'properties')}`
    case 'maxProperties':
      return `have at most ${counted(object?.maxProperties, 'property', 'properties')}`
    case 'names':
      return 'have only the property names that it allows'
    case 'union': {
      const branches = shape.logic?.any ?? shape.logic?.one ?? []
      const kinds = kindNames(kindsOf(shape))
      if (kinds.length === branches.length)
        return `be ${kinds.map(withArticle).join(' or ')}, as its alternatives describe`
      return `match one of its ${counted(branches.length, 'alternative')}`
    }
    case 'overlap':
      return 'match exactly one of its alternatives, not several'
    default:
      return shape.node?.has === undefined ? 'not match the schema under "not"' : 'have a value matching "has"'
  }
}
