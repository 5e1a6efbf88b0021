import type { Catalog } from '@/lib/model/catalog'
import type { Channel, ChannelEntry } from '@/lib/model/kinds/channel'
import type { Event } from '@/lib/model/kinds/event'
import { channelsOfEvent, entriesOf, protocolOf, topicNameOf } from '@/lib/model/topology'

/** One way in which an event travels, with all that its channel and its entry there say of it. */
export interface Delivery {
  event: Event
  channel?: Channel
  protocol?: string
  topic?: string
  key?: string
  subject?: string
  schema?: string
  qos?: number
  retain?: boolean
}

export function deliveryOf(catalog: Catalog, event: Event, channel: Channel, entry: ChannelEntry): Delivery {
  return {
    event,
    channel,
    protocol: protocolOf(catalog, channel),
    topic: entry.address ?? topicNameOf(channel),
    key: entry.key ?? channel.key,
    subject: entry.subject ?? event.subject,
    schema: entry.schema ?? event.schema,
    qos: entry.qos,
    retain: entry.retain,
  }
}

/** An event that no channel carries has one all the same, with no address. */
export function deliveriesOf(catalog: Catalog, event: Event): Delivery[] {
  const { name, subject, schema } = event
  const deliveries = channelsOfEvent(catalog, name).flatMap((channel) =>
    entriesOf(channel)
      .filter((entry) => entry.event === name)
      .map((entry) => deliveryOf(catalog, event, channel, entry)),
  )
  return deliveries.length > 0 ? deliveries : [{ event, subject, schema }]
}
