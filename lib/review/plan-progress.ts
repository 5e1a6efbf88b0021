import { inspectVersion } from '@/lib/formats/catalog-schemas'
import type { Catalog } from '@/lib/model/catalog'
import { splitKey } from '@/lib/model/keys'
import type { Channel } from '@/lib/model/kinds/channel'
import type { MigrationPlan } from '@/lib/model/kinds/migration-plan'
import { touches } from '@/lib/rules/scope/impact'
import { reachOf } from './reach'

export interface ConsumerMove {
  service: string
  team?: string
  part?: string
  moved: boolean
}

/** A place that holds a copy of a field. */
export interface Holder {
  kind: 'channel' | 'dead-letter channel' | 'sink'
  name: string
  service?: string
  team?: string
  retention?: string
}

/** Who has moved, going by what each service now says that it consumes. */
export function progressOf(catalog: Catalog, plan: MigrationPlan): ConsumerMove[] {
  const { kind, name } = splitKey(plan.from)
  const staying = reachOf(catalog, plan.from).consumers.filter(({ consumption: { fields, version } }) => {
    if (kind !== 'Schema' || !plan.fields) return true
    const used = fields ?? inspectVersion(catalog, name, version)?.fields.map(({ path }) => path)
    return plan.fields.some((path) => touches(used, path))
  })
  const stayers = new Set(staying.map(({ service }) => service.name))
  const parts = new Map(plan.consumers?.map(({ service, part }) => [service, part]))
  return Array.from(new Set([...parts.keys(), ...stayers]), (service) => ({
    service,
    team: catalog.get('Service', service)?.owner,
    part: parts.get(service),
    moved: !stayers.has(service),
  }))
}

/** Every channel, dead-letter channel and sink that holds what a plan removes. */
export function holdersOf(catalog: Catalog, plan: MigrationPlan): Holder[] {
  const { channels, deadLetters, sinks } = reachOf(catalog, plan.from, plan.fields)
  const held =
    (kind: Holder['kind']) =>
    ({ name, owner, retention }: Channel): Holder => ({ kind, name, team: owner, retention })
  return [
    ...channels.map(held('channel')),
    ...deadLetters.map(held('dead-letter channel')),
    ...sinks.map(({ name, service }): Holder => ({ kind: 'sink', name, service: service.name, team: service.owner })),
  ]
}
