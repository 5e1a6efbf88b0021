import type { Catalog } from '@/lib/model/catalog'
import { nextVersionName } from '@/lib/model/channel-versions'
import { dayOf } from '@/lib/model/day'
import { toMilliseconds } from '@/lib/model/duration'
import { keyOf, type Kind, type ResourceKey } from '@/lib/model/keys'
import type { Channel } from '@/lib/model/kinds/channel'
import type { MigrationPlan } from '@/lib/model/kinds/migration-plan'
import { allOf } from '@/lib/model/prose'
import { ownerOf, type Resource } from '@/lib/model/resource'
import { consumersOf } from '@/lib/model/topology'
import { type ChangeRequest, ChangeScope } from '@/lib/rules/scope/change-scope'
import { type PlannedChange, plannedChangesOf } from '@/lib/rules/scope/plans'

const NOTICE = toMilliseconds('90d')

export function freeName(catalog: Catalog, kind: Kind, wanted: string): string {
  let name = wanted
  while (catalog.lastKnown(keyOf({ kind, name }))) name = nextVersionName(name)
  return name
}

function planFrom(catalog: Catalog, from: Resource, name: string, now: Date): MigrationPlan {
  return {
    kind: 'MigrationPlan',
    name: freeName(catalog, 'MigrationPlan', name),
    owner: ownerOf(from),
    from: keyOf(from),
    sunset: dayOf(new Date(now.getTime() + NOTICE)),
  }
}

export function planToMove(catalog: Catalog, from: Channel, to: Channel, now: Date): MigrationPlan {
  const consumers = new Set(consumersOf(catalog, from.name).map(({ service }) => service.name))
  return {
    ...planFrom(catalog, from, `move-to-${to.name}`, now),
    to: keyOf(to),
    steps: [
      `Create ${to.name} and its dead-letter channel.`,
      `Producers write every event to both ${from.name} and ${to.name}.`,
      `Each consumer moves to ${to.name}.`,
      `Producers stop writing to ${from.name}, and it is retired.`,
    ],
    consumers: Array.from(consumers, (service) => ({ service, part: `Read ${to.name} in place of ${from.name}.` })),
  }
}

function partIn({ kind, field, step }: PlannedChange, sinks: string[] = []): string {
  if (kind === 'repartition') return 'Read all that was written under the old partitioning before the switch.'
  const after = step?.fieldChanges.find(({ before }) => before?.path === field)?.after
  const inSinks = sinks.length > 0 ? `, also in ${allOf(sinks)}` : ''
  if (!after) return `Stop using ${field}${inSinks}.`
  return after.path === field
    ? `Read ${field} as ${after.type}${inSinks}.`
    : `Read ${field} as ${after.path}${inSinks}.`
}

/** A plan for whatever a change does to one resource that needs a plan and has none. */
export function draftPlan(request: ChangeRequest, key: ResourceKey): MigrationPlan | undefined {
  const scope = new ChangeScope(request)
  const { after: catalog, now } = scope
  const unplanned = [...plannedChangesOf(scope)].filter(({ at, plan }) => !plan && at.resource === key)
  const [first] = unplanned
  const [from, edited] = [first && catalog.lastKnown(first.from), catalog.byKey(key)]
  if (!first || !from) return undefined
  if (first.kind === 'new-version' && from.kind === 'Channel' && edited?.kind === 'Channel') {
    return planToMove(catalog, from, edited, now)
  }

  const changes = unplanned.filter((change) => change.from === first.from)
  const parts = new Map<string, string>()
  for (const change of changes) {
    for (const { service, sinks } of change.affects) {
      parts.set(service, `${parts.get(service) ?? ''} ${partIn(change, sinks)}`.trim())
    }
  }
  const fields = changes.flatMap(({ field }) => field ?? [])
  return {
    ...planFrom(catalog, from, `change-${from.name}`, now),
    fields: fields.length > 0 ? fields : undefined,
    steps: [
      'Each consumer does its part, and deploys.',
      `Producers deploy with the change to ${from.name}.`,
      'After the sunset, nothing depends on the old form.',
    ],
    consumers: Array.from(parts, ([service, part]) => ({ service, part })),
  }
}
