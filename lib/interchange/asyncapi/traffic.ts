import type { Catalog } from '@/lib/model/catalog'
import { keyOf } from '@/lib/model/keys'
import type { Channel } from '@/lib/model/kinds/channel'
import type { Service } from '@/lib/model/kinds/service'
import type { Resource } from '@/lib/model/resource'
import { channelsOfEvent } from '@/lib/model/topology'
import { byName } from '../names'

/** One use of a channel, as the document's application sees it. */
export interface Traffic {
  action: 'send' | 'receive'
  channel: Channel
  /** The default is all of the channel's. */
  events?: readonly string[]
  service?: string
  group?: string
  /** The channel whose failed records it sets aside. */
  deadLettersOf?: string
}

function trafficOfService(catalog: Catalog, { name: service, produces = [], consumes = [] }: Service): Traffic[] {
  const on = (name: string | undefined, use: Omit<Traffic, 'channel'>): Traffic[] => {
    const channel = catalog.get('Channel', name)
    return channel ? [{ ...use, channel, service }] : []
  }
  return [
    ...produces.flatMap(({ channel, events }) => on(channel, { action: 'send', events })),
    ...consumes.flatMap(({ channel, events, group }) => on(channel, { action: 'receive', events, group })),
    ...consumes.flatMap(({ channel, deadLetter, events }) =>
      on(deadLetter?.channel, { action: 'send', events, deadLettersOf: channel }),
    ),
  ]
}

/** A service or a domain is the application. An event or a channel is described for whoever would receive it. */
export function trafficOf(catalog: Catalog, resource: Resource): Traffic[] {
  switch (resource.kind) {
    case 'Service':
      return trafficOfService(catalog, resource)
    case 'Channel':
      return [{ action: 'receive', channel: resource }]
    case 'Event':
      return channelsOfEvent(catalog, resource.name)
        .sort(byName)
        .map((channel) => ({ action: 'receive', channel, events: [resource.name] }))
    case 'Domain': {
      const key = keyOf(resource)
      const used = catalog
        .dependentsOf(key, 'Service')
        .sort(byName)
        .flatMap((service) => trafficOfService(catalog, service))
      const covered = new Set(used.map(({ channel }) => channel))
      const unused = catalog.dependentsOf(key, 'Channel').filter((channel) => !covered.has(channel))
      return [...used, ...unused.sort(byName).map((channel): Traffic => ({ action: 'send', channel }))]
    }
    default:
      return []
  }
}
