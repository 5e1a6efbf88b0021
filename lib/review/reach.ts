import type { Catalog } from '@/lib/model/catalog'
import { keyOf, type ResourceKey, splitKey } from '@/lib/model/keys'
import type { Channel } from '@/lib/model/kinds/channel'
import type { Service } from '@/lib/model/kinds/service'
import {
  channelsOfEvent,
  channelsOfSchema,
  type Consumer,
  consumersOf,
  type Producer,
  producersOf,
  schemasOnChannel,
} from '@/lib/model/topology'
import { touches } from '@/lib/rules/scope/impact'

/** Everywhere that some records go. */
export interface Reach {
  channels: Channel[]
  producers: Producer[]
  consumers: Consumer[]
  deadLetters: Channel[]
  sinks: { service: Service; name: string; keepsFailures: boolean }[]
}

function channelsOf(catalog: Catalog, from: ResourceKey): Channel[] {
  const { kind, name } = splitKey(from)
  if (kind === 'Schema') return channelsOfSchema(catalog, name)
  if (kind === 'Event') return channelsOfEvent(catalog, name)
  return [catalog.byKey(from)].filter((found) => found?.kind === 'Channel')
}

/** Where the records of a Schema, an Event or a Channel go. With `paths`, a sink counts only if it stores one of them. */
export function reachOf(catalog: Catalog, from: ResourceKey, paths?: readonly string[]): Reach {
  const { kind, name } = splitKey(from)
  const channels = channelsOf(catalog, from)
  const includes = (channel: Channel, { events }: { events?: string[] }): boolean => {
    if (!events || kind === 'Channel') return true
    return (kind === 'Schema' ? schemasOnChannel(catalog, channel, events) : events).includes(name)
  }
  const producers = channels.flatMap((channel) =>
    producersOf(catalog, channel.name).filter(({ production }) => includes(channel, production)),
  )
  const consumers = channels.flatMap((channel) =>
    consumersOf(catalog, channel.name).filter(({ consumption }) => includes(channel, consumption)),
  )
  const deadLetters = new Set([
    ...channels.flatMap((channel) => catalog.dependentsOf(keyOf(channel), 'Channel')),
    ...consumers.flatMap(({ consumption }) => catalog.get('Channel', consumption.deadLetter?.channel) ?? []),
  ])
  const sinks = consumers.flatMap(({ service, consumption: { sinks: stores = [], fields, deadLetter } }) => [
    ...stores
      .filter((sink) => paths?.some((path) => touches(sink.fields ?? fields, path)) ?? true)
      .map((sink) => ({ service, name: sink.name, keepsFailures: false })),
    // A dead-letter sink keeps whole records, whichever fields the consumer reads.
    ...(deadLetter?.sink ? [{ service, name: deadLetter.sink.name, keepsFailures: true }] : []),
  ])
  return { channels, producers, consumers, deadLetters: [...deadLetters], sinks }
}
