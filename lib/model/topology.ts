import type { Protocol } from './broker-terms'
import type { Catalog } from './catalog'
import { keyOf } from './keys'
import type { Channel, ChannelEntry } from './kinds/channel'
import type { Event } from './kinds/event'
import type { Consumption, Production, Service } from './kinds/service'

export interface Producer {
  service: Service
  production: Production
  /** The entry's place in the service's `produces`. */
  index: number
}

export interface Consumer {
  service: Service
  consumption: Consumption
  /** The entry's place in the service's `consumes`. */
  index: number
}

export function entriesOf(channel: Channel): ChannelEntry[] {
  return (channel.events ?? []).map((entry) => (typeof entry === 'string' ? { event: entry } : entry))
}

/** An item of a channel's `events`, which has an `event`, or of its `messages`, which has a `name`. */
export type Entry = Omit<ChannelEntry, 'event'> & { event?: string; name?: string; description?: string }

export function allEntriesOf(channel: Channel): Entry[] {
  return [...entriesOf(channel), ...(channel.messages ?? [])]
}

export function protocolOf(catalog: Catalog, channel: Channel): Protocol | undefined {
  return catalog.get('Broker', channel.broker)?.protocol ?? channel.protocol
}

/** A channel that states no protocol counts as Kafka, so that leaving out its broker sheds no rule. */
export function isKafka(catalog: Catalog, channel: Channel): boolean {
  return (protocolOf(catalog, channel) ?? 'kafka') === 'kafka'
}

export function topicNameOf({ address, name }: Channel): string {
  return address ?? name
}

/** Equal for two channels that name one topic. */
export function topicOf(channel: Channel): string {
  return JSON.stringify([channel.broker ?? channel.protocol, topicNameOf(channel)])
}

export function schemasOfEvent(event: Event): string[] {
  return [...(event.schema ? [event.schema] : []), ...(event.alternateSchemas ?? [])]
}

/** The schemas that travel on a channel, or only those of the named events. */
export function schemasOnChannel(catalog: Catalog, channel: Channel, events?: readonly string[]): string[] {
  const ofEvents = entriesOf(channel)
    .filter((entry) => events?.includes(entry.event) ?? true)
    .flatMap((entry) => {
      const event = catalog.get('Event', entry.event)
      return entry.schema ?? (event ? schemasOfEvent(event) : [])
    })
  const ofMessages = events ? [] : (channel.messages ?? []).flatMap(({ schema }) => schema ?? [])
  return [...new Set([...ofEvents, ...ofMessages])]
}

export function channelsOfSchema(catalog: Catalog, schemaName: string): Channel[] {
  const key = keyOf({ kind: 'Schema', name: schemaName })
  const throughEvents = catalog.dependentsOf(key, 'Event').flatMap((event) => channelsOfEvent(catalog, event.name))
  return [...new Set([...catalog.dependentsOf(key, 'Channel'), ...throughEvents])].filter((channel) =>
    schemasOnChannel(catalog, channel).includes(schemaName),
  )
}

export function channelsOfEvent(catalog: Catalog, eventName: string): Channel[] {
  return catalog.dependentsOf(`Event/${eventName}`, 'Channel')
}

export function producersOf(catalog: Catalog, channelName: string): Producer[] {
  return catalog
    .dependentsOf(`Channel/${channelName}`, 'Service')
    .flatMap((service) => (service.produces ?? []).map((production, index) => ({ service, production, index })))
    .filter(({ production }) => production.channel === channelName)
}

export function consumersOf(catalog: Catalog, channelName: string): Consumer[] {
  return catalog
    .dependentsOf(`Channel/${channelName}`, 'Service')
    .flatMap((service) => (service.consumes ?? []).map((consumption, index) => ({ service, consumption, index })))
    .filter(({ consumption }) => consumption.channel === channelName)
}

export function consumersOfSchema(catalog: Catalog, schemaName: string): Consumer[] {
  return channelsOfSchema(catalog, schemaName).flatMap((channel) =>
    consumersOf(catalog, channel.name).filter(({ consumption }) =>
      schemasOnChannel(catalog, channel, consumption.events).includes(schemaName),
    ),
  )
}

/** The trust boundary between a channel and a service that uses it: another domain, or another zone than the broker's. */
export function boundaryBetween(
  catalog: Catalog,
  channel: Channel,
  service: Service,
): [kind: 'domain' | 'zone', ofChannel: string, ofService: string] | undefined {
  if (channel.domain && service.domain && channel.domain !== service.domain)
    return ['domain', channel.domain, service.domain]
  const zone = catalog.get('Broker', channel.broker)?.zone
  return zone && service.zone && zone !== service.zone ? ['zone', zone, service.zone] : undefined
}
