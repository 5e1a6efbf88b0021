import type { Catalog } from '@/lib/model/catalog'
import { keyOf, type ResourceKey } from '@/lib/model/keys'
import type { Channel } from '@/lib/model/kinds/channel'
import type { Service } from '@/lib/model/kinds/service'
import { boundaryBetween, consumersOf, producersOf } from '@/lib/model/topology'
import type { Reach } from '@/lib/review/reach'
import { shownProtocolOf } from '../catalog/protocol-name'

export const PLACE_KINDS = ['domain', 'service', 'channel', 'dead-letter channel', 'sink'] as const
export const FLOW_KINDS = ['records', 'dead-letters', 'storage'] as const

const UPSTREAM = 'From '

/** The id that a place has elsewhere, also where it is drawn a second time upstream. So too for a flow from it. */
export function plainId(id: string): string {
  return id.startsWith(UPSTREAM) ? id.slice(UPSTREAM.length) : id
}

export interface Place {
  id: string
  kind: (typeof PLACE_KINDS)[number]
  name: string
  page?: ResourceKey
  domain?: string
  note?: string
}

export interface Flow {
  from: Place
  to: Place
  kind: (typeof FLOW_KINDS)[number]
  crossesBoundary: boolean
}

/** Places and the flows between them, each once however often it is added. */
export class Flows {
  readonly places = new Map<string, Place>()
  readonly all = new Map<string, Flow>()

  constructor(private readonly catalog: Catalog) {}

  place(resource: Service | Channel): Place {
    return this.places.get(keyOf(resource)) ?? this.hold(this.describe(resource))
  }

  write(service: Service, channelName: string | undefined, kind: Flow['kind'] = 'records'): void {
    const channel = this.catalog.get('Channel', channelName)
    if (channel) this.add(this.place(service), this.place(channel), kind, this.crosses(service, channel))
  }

  read(service: Service, channelName: string): void {
    const channel = this.catalog.get('Channel', channelName)
    if (channel) this.add(this.place(channel), this.place(service), 'records', this.crosses(service, channel))
  }

  store(service: Service, name: string, kind: Flow['kind'] = 'storage'): void {
    const id = `Sink/${JSON.stringify([service.name, name])}`
    const sink = this.hold({ id, kind: 'sink', name, page: keyOf(service), domain: service.domain, note: service.name })
    this.add(this.place(service), sink, kind, false)
  }

  /** What a service produces and consumes. */
  addService(service: Service): void {
    this.place(service)
    for (const { channel } of service.produces ?? []) this.write(service, channel)
    for (const { channel } of service.consumes ?? []) this.read(service, channel)
  }

  /** They are places of their own, so that one that also consumes downstream does not bend the map into a circle. */
  addUpstream(name: string, of: Service): void {
    const channel = this.catalog.get('Channel', name)
    for (const { service } of producersOf(this.catalog, name)) {
      if (!channel || service === of) continue
      const upstream = this.hold({ ...this.describe(service), id: UPSTREAM + keyOf(service) })
      this.add(upstream, this.place(channel), 'records', this.crosses(service, channel))
    }
  }

  addConsumers(channel: string): void {
    for (const { service } of consumersOf(this.catalog, channel)) this.read(service, channel)
  }

  addReach({ channels, producers, consumers, deadLetters, sinks }: Reach): void {
    for (const channel of channels) this.place(channel)
    for (const { service, production } of producers) this.write(service, production.channel)
    for (const { service, consumption } of consumers) this.read(service, consumption.channel)
    for (const { service, consumption } of consumers)
      this.write(service, consumption.deadLetter?.channel, 'dead-letters')
    const written = new Set(consumers.map(({ consumption }) => consumption.deadLetter?.channel))
    for (const channel of deadLetters.filter(({ name }) => !written.has(name))) {
      const origin = this.catalog.get('Channel', channel.deadLettersOf)
      if (origin) this.add(this.place(origin), this.place(channel), 'dead-letters', false)
    }
    for (const { service, name, keepsFailures } of sinks)
      this.store(service, name, keepsFailures ? 'dead-letters' : 'storage')
  }

  private describe(resource: Service | Channel): Place {
    const isService = resource.kind === 'Service'
    return {
      id: keyOf(resource),
      kind: isService ? 'service' : resource.deadLettersOf ? 'dead-letter channel' : 'channel',
      name: resource.name,
      page: keyOf(resource),
      domain: resource.domain,
      note: isService ? resource.owner : shownProtocolOf(this.catalog, resource),
    }
  }

  private crosses(service: Service, channel: Channel): boolean {
    return boundaryBetween(this.catalog, channel, service) !== undefined
  }

  private hold(place: Place): Place {
    const held = this.places.get(place.id) ?? place
    this.places.set(place.id, held)
    return held
  }

  private add(from: Place, to: Place, kind: Flow['kind'], crossesBoundary: boolean): void {
    this.all.set(`${from.id}\n${to.id}`, { from, to, kind, crossesBoundary })
  }
}
