import { groupBy } from '@/lib/model/list-map'
import type { Field } from './format'
import { findRenames } from './renames'

export type FieldAspect =
  'type' | 'required' | 'nullable' | 'default' | 'description' | 'unit' | 'symbols' | 'tags' | 'deprecated' | 'number'

/** `path` is the field's path in the new schema, or in the old one when it was removed. */
export type FieldChange =
  | { kind: 'added'; path: string; before?: undefined; after: Field }
  | { kind: 'removed'; path: string; before: Field; after?: undefined }
  /** `aspects` is what changed besides the name. */
  | { kind: 'renamed'; path: string; before: Field; after: Field; aspects: FieldAspect[] }
  | { kind: 'changed'; path: string; before: Field; after: Field; aspects: FieldAspect[] }

/** The path of the field that holds this one; empty at the root. */
export function parentPath({ path, name }: Field): string {
  return path.slice(0, Math.max(path.length - name.length - 1, 0))
}

/** Each new field of a record with the old field that it continues. */
function matchSiblings(before: Field[], after: Field[]): Map<Field, Field> {
  const matches = new Map<Field, Field>()
  // Most records keep their fields in order, and at most gain some at the end.
  if (before.every(({ name }, index) => name === after[index]?.name)) {
    before.forEach((old, index) => matches.set(after[index] as Field, old))
    return matches
  }
  const unmatched = new Set(before)
  const match = (old: Field | undefined, field: Field): void => {
    if (old && !matches.has(field) && unmatched.delete(old)) matches.set(field, old)
  }
  // The branches of a union can each have a field of one name. They pair off in order.
  const byName = groupBy(before.toReversed(), ({ name }) => name)
  for (const field of after) match(byName.get(field.name)?.pop(), field)
  if (unmatched.size === 0 || matches.size === after.length) return matches

  const byNumber = new Map([...unmatched].map((old) => [old.number, old]))
  for (const field of after) {
    for (const alias of field.aliases ?? []) match(byName.get(alias)?.at(-1), field)
    if (field.number !== undefined) match(byNumber.get(field.number), field)
  }
  for (const [old, field] of findRenames(before, after)) {
    // A numbered field under a new number is a new field, wherever it stands.
    if (field.number === undefined) match(old, field)
  }
  return matches
}

function sameJson(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b)
}

function changedAspects(before: Field, after: Field): FieldAspect[] {
  const aspects: FieldAspect[] = []
  if (before.type !== after.type) aspects.push('type')
  if (before.required !== after.required) aspects.push('required')
  if (before.nullable !== after.nullable) aspects.push('nullable')
  if (!sameJson(before.default, after.default)) aspects.push('default')
  if (before.description !== after.description) aspects.push('description')
  if (before.unit !== after.unit) aspects.push('unit')
  if (!sameJson(before.symbols, after.symbols)) aspects.push('symbols')
  if (before.tags.length + after.tags.length > 0 && !sameJson(before.tags.toSorted(), after.tags.toSorted()))
    aspects.push('tags')
  if (!before.deprecated !== !after.deprecated) aspects.push('deprecated')
  if (before.number !== after.number) aspects.push('number')
  return aspects
}

/**
 * In the order of the new schema, with removals last. The fields inside an added or removed field are listed too; those
 * inside a renamed one only if they changed themselves.
 */
export function diffFields(old: readonly Field[], next: readonly Field[]): FieldChange[] {
  const oldGroups = groupBy(old, parentPath)
  const matches = new Map<Field, Field>()
  const oldPaths = new Map<string, string>()
  // Parents come before their children, so a renamed parent's old path is known in time.
  for (const [parent, siblings] of groupBy(next, parentPath)) {
    for (const [field, before] of matchSiblings(oldGroups.get(oldPaths.get(parent) ?? parent) ?? [], siblings)) {
      matches.set(field, before)
      if (field.path !== before.path) oldPaths.set(field.path, before.path)
    }
  }

  const changes: FieldChange[] = []
  for (const after of next) {
    const { path } = after
    const before = matches.get(after)
    const aspects = before ? changedAspects(before, after) : []
    if (!before) changes.push({ kind: 'added', path, after })
    else if (before.name !== after.name) changes.push({ kind: 'renamed', path, before, after, aspects })
    else if (aspects.length > 0) changes.push({ kind: 'changed', path, before, after, aspects })
  }
  const kept = new Set(matches.values())
  for (const before of old) if (!kept.has(before)) changes.push({ kind: 'removed', path: before.path, before })
  return changes
}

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
  const last = phrases.pop()
  const subject = change.kind === 'renamed' ? before.path : change.path
  return `"${subject}" ${phrases.length > 0 ? `${phrases.join(', ')} and ` : ''}${last}.`
}
