import { allOf } from '@/lib/model/prose'
import type { FieldAspect, FieldChange } from './field-changes'
import type { Field } from './format'

function transition(what: string, was: string | number | undefined, is: string | number | undefined): string {
  if (was === undefined) return `has the new ${what} ${is}`
  return is === undefined ? `no longer has the ${what} ${was}` : `changes ${what} from ${was} to ${is}`
}

function listChange(what: string, was: string[] = [], is: string[] = []): string {
  const clause = (verb: string, items: string[], others: Set<string>): string[] => {
    const only = items.filter((item) => !others.has(item))
    return only.length > 0 ? [`${verb} the ${what}${only.length > 1 ? 's' : ''} ${only.join(', ')}`] : []
  }
  const clauses = [...clause('gains', is, new Set(was)), ...clause('loses', was, new Set(is))]
  return clauses.join(' and ') || `lists its ${what}s in another order`
}

const PHRASES: Record<FieldAspect, (before: Field, after: Field) => string> = {
  type: (before, after) => transition('type', before.type, after.type),
  required: (_, after) => (after.required ? 'becomes required' : 'becomes optional'),
  nullable: (_, after) => (after.nullable ? 'may now be null' : 'may no longer be null'),
  default: (before, after) => transition('default', JSON.stringify(before.default), JSON.stringify(after.default)),
  description: (_, after) => (after.description ? 'has a new description' : 'loses its description'),
  unit: (before, after) => transition('unit', before.unit, after.unit),
  symbols: (before, after) => listChange('value', before.symbols, after.symbols),
  tags: (before, after) => listChange('tag', before.tags, after.tags),
  deprecated: (_, after) => (after.deprecated ? 'is deprecated' : 'is no longer deprecated'),
  number: (before, after) => transition('number', before.number, after.number),
}

/** One sentence, such as `"total" changes type from int to long.` */
export function describeFieldChange(change: FieldChange): string {
  if (change.kind === 'removed') return `"${change.path}" (${change.before.type}) is removed.`
  if (change.kind === 'added') {
    return `"${change.path}" (${change.after.type}, ${change.after.required ? 'required' : 'optional'}) is added.`
  }
  const { before, after } = change
  const phrases = change.aspects.map((aspect) => PHRASES[aspect](before, after))
  if (change.kind === 'renamed') phrases.unshift(`is renamed to "${after.name}"`)

  const subject = change.kind === 'renamed' ? before.path : change.path
  return `"${subject}" ${allOf(phrases)}.`
}
