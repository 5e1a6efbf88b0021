import { inspectVersion } from '@/lib/formats/catalog-schemas'
import { type FieldChange, parentPath } from '@/lib/formats/field-changes'
import type { Field } from '@/lib/formats/format'
import { isWithin } from '@/lib/formats/tagged-fields'
import type { Catalog } from '@/lib/model/catalog'
import type { Finding } from '@/lib/model/finding'
import type { Consumer } from '@/lib/model/topology'
import type { SchemaStep } from './schema-steps'

export type Affected = NonNullable<Finding['affects']>

export function touches(used: readonly string[] | undefined, path: string): boolean {
  return path === '' || (used?.some((field) => isWithin(field, path) || isWithin(path, field)) ?? true)
}

/** One entry a service, with its sinks that store the field. */
export function affectedOf(consumers: readonly Consumer[], path = ''): Affected {
  const services = new Map<string, Affected[number]>()
  for (const { service, consumption } of consumers) {
    const storing = (consumption.sinks ?? []).filter((sink) => touches(sink.fields ?? consumption.fields, path))
    const known = services.get(service.name)
    const sinks = [...new Set([...(known?.sinks ?? []), ...storing.map(({ name }) => name)])]
    services.set(service.name, { service: service.name, team: known?.team ?? service.owner, sinks })
  }
  return [...services.values()]
}

/** The consumers that a break in one field hurts, by the versions and fields that they use. */
export function hurtBy(published: Catalog, step: SchemaStep, path = ''): Affected {
  const isNew = path !== '' && !step.oldFields.some((field) => field.path === path)
  const renamed = step.fieldChanges.find((change) => change.kind === 'renamed' && change.path === path)
  const oldPath = renamed?.before?.path ?? path

  const hurt = step.consumers.filter(({ consumption: { version, fields } }) => {
    // Nobody lists a new field, but it stops whoever cannot decode a record that has or lacks it.
    if (isNew && !renamed) {
      return step.comparison?.versions.find((pair) => pair.version === version)?.forward !== 'compatible'
    }
    const known = version === undefined ? undefined : inspectVersion(published, step.from.name, version)?.fields
    return (
      touches(fields, oldPath) &&
      touches(
        known?.map((field) => field.path),
        oldPath,
      )
    )
  })
  return affectedOf(hurt, isNew && !renamed ? '' : oldPath)
}

const keptRecords = new WeakMap<SchemaStep, Set<string>>()

/** The paths of the old fields that still hold some of their own fields. */
function keptRecordsOf(step: SchemaStep): Set<string> {
  let paths = keptRecords.get(step)
  if (!paths) {
    const removed = new Set(step.fieldChanges.filter(({ kind }) => kind === 'removed').map(({ before }) => before))
    keptRecords.set(step, (paths = new Set(step.oldFields.filter((field) => !removed.has(field)).map(parentPath))))
  }
  return paths
}

/** A record or enumeration that only goes by another name has the same type on the wire. */
export function isRetyped(step: SchemaStep, change: FieldChange): boolean {
  if (change.kind === 'added' || change.kind === 'removed' || !change.aspects.includes('type')) return false
  const { before, after } = change
  return !(before.symbols && after.symbols) && !keptRecordsOf(step).has(before.path)
}

/** Removed fields, without those that only went with the record around them. */
export function removalsOf({ fieldChanges }: SchemaStep): FieldChange[] {
  const removed = fieldChanges.filter((change) => change.kind === 'removed')
  const paths = new Set(removed.map(({ path }) => path))
  return removed.filter(({ before }) => !paths.has(parentPath(before)))
}

/** BACKWARD allows a new value in an enumeration, though a reader that has no fallback stops at it. */
function gainsUnreadableValue({ comparison }: SchemaStep, before: Field, after: Field): boolean {
  const known = new Set(before.symbols)
  const isGaining = known.size > 0 && (after.symbols?.some((symbol) => !known.has(symbol)) ?? true)
  return isGaining && comparison?.rollout === 'consumers-first'
}

/** The changes that a consumer of the field has to act on. */
export function harmfulChangesOf(step: SchemaStep): FieldChange[] {
  const altered = step.fieldChanges.filter((change) => {
    if (change.kind !== 'changed') return change.kind === 'renamed'
    const { before, after } = change
    const mayBeMissing = (before.required && !after.required) || (!before.nullable && after.nullable)
    const hasOtherUnit = before.unit !== undefined && before.unit !== after.unit
    return isRetyped(step, change) || mayBeMissing || hasOtherUnit || gainsUnreadableValue(step, before, after)
  })
  return [...removalsOf(step), ...altered]
}
