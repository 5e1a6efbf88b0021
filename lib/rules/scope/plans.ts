import { isWithin } from '@/lib/formats/tagged-fields'
import type { Catalog } from '@/lib/model/catalog'
import { isSame } from '@/lib/model/digest'
import { keyOf, type ResourceKey } from '@/lib/model/keys'
import type { Channel } from '@/lib/model/kinds/channel'
import type { MigrationPlan } from '@/lib/model/kinds/migration-plan'
import { consumersOf, entriesOf } from '@/lib/model/topology'
import { at, type Place } from '../rule'
import type { ChangeScope } from './change-scope'
import { type Affected, affectedOf, hurtBy, isRetyped, removalsOf } from './impact'
import { placeInStep, type SchemaStep } from './schema-steps'

/** A part of a change that needs a migration plan, with the plan that it has. */
export interface PlannedChange {
  kind: 'removal' | 'rename-or-retype' | 'new-version' | 'repartition'
  /** What happens, as the start of a sentence. */
  what: string
  from: ResourceKey
  at: Place
  /** For a repartition: the new layout, so that a waiver holds for no later one. */
  about?: string
  field?: string
  step?: SchemaStep
  affects: Affected
  plan?: MigrationPlan
}

export function plansFrom(catalog: Catalog, key: ResourceKey): MigrationPlan[] {
  return catalog.dependentsOf(key, 'MigrationPlan').filter(({ from }) => from === key)
}

/** A plan that was published earlier counts only for the fields that it names. */
export function planForField(scope: ChangeScope, { from }: SchemaStep, path: string): MigrationPlan | undefined {
  return plansFrom(scope.after, keyOf(from)).find(
    (plan) => plan.fields?.some((field) => isWithin(path, field)) ?? scope.changed.has(keyOf(plan)),
  )
}

/** Whether records that were together on a partition would now land apart. */
export function isRepartitioned(before: Channel, after: Channel): boolean {
  const keys = ({ key, events = [] }: Channel): Map<string, string | undefined> =>
    new Map(events.map((entry) => (typeof entry === 'string' ? [entry, key] : [entry.event, entry.key ?? key])))
  const now = keys(after)
  return (
    (before.key !== undefined && before.key !== after.key) ||
    [...keys(before)].some(([event, key]) => key !== undefined && now.has(event) && now.get(event) !== key) ||
    (before.partitions !== undefined && !isSame(before.partitions.count, after.partitions?.count))
  )
}

function layoutOf(channel: Channel): string {
  const ownKeys = entriesOf(channel).flatMap(({ event, key }) => (key === undefined ? [] : `${event}=${key}`))
  return [`key=${channel.key ?? ''}`, ...ownKeys, `partitions=${channel.partitions?.count ?? ''}`].join(' ')
}

function* fieldChangesToPlan(scope: ChangeScope, step: SchemaStep): Generator<PlannedChange> {
  const altered = step.fieldChanges.filter((change) => change.kind === 'renamed' || isRetyped(step, change))
  for (const change of [...removalsOf(step), ...altered]) {
    const field = change.before?.path ?? change.path
    const happens = { removed: 'is removed', renamed: `is renamed to "${change.after?.name}"` }[change.kind as string]
    yield {
      kind: change.after ? 'rename-or-retype' : 'removal',
      what: `The field "${field}" ${happens ?? `changes from ${change.before?.type} to ${change.after?.type}`}`,
      from: keyOf(step.from),
      at: placeInStep(step, change.after),
      field,
      step,
      affects: hurtBy(scope.before, step, field),
      plan: planForField(scope, step, field),
    }
  }
}

export function* plannedChangesOf(scope: ChangeScope): Generator<PlannedChange> {
  for (const step of scope.schemaSteps) yield* fieldChangesToPlan(scope, step)

  for (const { from, to } of scope.successions) {
    yield {
      kind: 'new-version',
      what: `${to.name} takes over from ${from.name}`,
      from: keyOf(from),
      at: at(to, 'name'),
      affects: affectedOf(consumersOf(scope.after, from.name)),
      plan: plansFrom(scope.after, keyOf(from)).find((plan) => plan.to === keyOf(to)),
    }
  }

  for (const { before, after } of scope.changesTo('Channel')) {
    const keysMatter = before && (before.cleanup?.includes('compact') || (before.ordering ?? 'none') !== 'none')
    if (!after || !keysMatter || !isRepartitioned(before, after)) continue
    yield {
      kind: 'repartition',
      what: `The key or partition count of ${after.name} changes`,
      from: keyOf(after),
      at: at(after, before.key === after.key ? 'partitions' : 'key'),
      about: layoutOf(after),
      affects: affectedOf(consumersOf(scope.after, after.name)),
      plan: plansFrom(scope.after, keyOf(after)).find((plan) => !plan.to && scope.changed.has(keyOf(plan))),
    }
  }
}
