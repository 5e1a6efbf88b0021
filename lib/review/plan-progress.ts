import { inspectVersion } from '@/lib/formats/catalog-schemas'
import type { Catalog } from '@/lib/model/catalog'
import { keyOf, splitKey } from '@/lib/model/keys'
import type { Channel } from '@/lib/model/kinds/channel'
import type { MigrationPlan } from '@/lib/model/kinds/migration-plan'
import { channelsOfEvent, channelsOfSchema, type Consumer, consumersOf, consumersOfSchema } from '@/lib/model/topology'
import { touches } from '@/lib/rules/scope/impact'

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

function channelsOf(catalog: Catalog, { from }: MigrationPlan): Channel[] {
  const { kind, name } = splitKey(from)
  if (kind === 'Schema') return channelsOfSchema(catalog, name)
  if (kind === 'Event') return channelsOfEvent(catalog, name)
  return [catalog.byKey(from)].filter((found) => found?.kind === 'Channel')
}

function consumersOfPlan(catalog: Catalog, plan: MigrationPlan): Consumer[] {
  const { kind, name } = splitKey(plan.from)
  if (kind === 'Schema') return consumersOfSchema(catalog, name)
  return channelsOf(catalog, plan)
    .flatMap((channel) => consumersOf(catalog, channel.name))
    .filter(({ consumption }) => kind !== 'Event' || (consumption.events?.includes(name) ?? true))
}

/** Who has moved, going by what each service now says that it consumes. */
export function progressOf(catalog: Catalog, plan: MigrationPlan): ConsumerMove[] {
  const { kind, name } = splitKey(plan.from)
  const staying = consumersOfPlan(catalog, plan).filter(({ consumption: { fields, version } }) => {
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
  const channels = channelsOf(catalog, plan)
  const consumers = consumersOfPlan(catalog, plan)
  const deadLetters = new Set([
    ...channels.flatMap((channel) => catalog.dependentsOf(keyOf(channel), 'Channel')),
    ...consumers.flatMap(({ consumption }) => catalog.get('Channel', consumption.deadLetter?.channel) ?? []),
  ])
  const held =
    (kind: Holder['kind']) =>
    ({ name, owner, retention }: Channel): Holder => ({ kind, name, team: owner, retention })

  const sinks = consumers.flatMap(({ service, consumption: { sinks: stores = [], fields, deadLetter } }) => {
    const storing = stores.filter((sink) => plan.fields?.some((path) => touches(sink.fields ?? fields, path)) ?? true)
    // A dead-letter sink keeps whole records, whichever fields the consumer reads.
    return [...storing, ...(deadLetter?.sink ? [deadLetter.sink] : [])].map(({ name }): Holder => ({
      kind: 'sink',
      name,
      service: service.name,
      team: service.owner,
    }))
  })
  return [...channels.map(held('channel')), ...Array.from(deadLetters, held('dead-letter channel')), ...sinks]
}
