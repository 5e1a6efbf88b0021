import { protocolNameOf } from '@/lib/model/broker-terms'
import type { Catalog } from '@/lib/model/catalog'
import type { Channel } from '@/lib/model/kinds/channel'
import { protocolOf } from '@/lib/model/topology'

/** A channel's protocol, as pages show it and filters take it. */
export function shownProtocolOf(catalog: Catalog, channel: Channel): string | undefined {
  const [protocol, broker] = [protocolOf(catalog, channel), catalog.get('Broker', channel.broker)]
  return broker && broker.protocol === protocol ? protocolNameOf(broker) : protocol
}
