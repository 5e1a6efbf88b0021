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
