import type { Catalog } from '@/lib/model/catalog'
import type { Channel } from '@/lib/model/kinds/channel'
import type { Production, Service } from '@/lib/model/kinds/service'
import { entriesOf } from '@/lib/model/topology'
import type { ApiDocument } from './document'

export function serviceOf(catalog: Catalog, { isService, name }: ApiDocument): Service | undefined {
  return isService ? catalog.get('Service', name) : undefined
}

function usesOf(service: Service | undefined): Pick<Production, 'channel' | 'events'>[] {
  return [...(service?.produces ?? []), ...(service?.consumes ?? [])]
}

export function eventsOf(channel: Channel | undefined, { events }: Pick<Production, 'events'> = {}): string[] {
  return events ?? (channel ? entriesOf(channel).map(({ event }) => event) : [])
}

/** What the catalog has of a document from its last import. */
export function channelsUsedBy(catalog: Catalog, document: ApiDocument): Channel[] {
  const service = serviceOf(catalog, document)
  const uses = [...usesOf(service), ...(service?.consumes ?? []).flatMap(({ deadLetter }) => deadLetter ?? [])]
  return uses.flatMap(({ channel }) => catalog.get('Channel', channel) ?? [])
}

export function eventsUsedBy(catalog: Catalog, document: ApiDocument): Set<string> {
  const uses = usesOf(serviceOf(catalog, document))
  return new Set(uses.flatMap((use) => eventsOf(catalog.get('Channel', use.channel), use)))
}

export function brokersOf({ broker, alternateBrokers = [] }: Channel): string[] {
  return broker === undefined ? alternateBrokers : [broker, ...alternateBrokers]
}
