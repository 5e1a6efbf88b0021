import { randomBytes } from 'node:crypto'
import { orders } from '@/lib/testing/orders'
import type { KafkaUsers } from './kafka-users'

export const PARTITIONS = 4

/** The orders catalog with low thresholds, and its topics, under names that no earlier run has left on the cluster. */
export async function liveOrders(users: KafkaUsers) {
  const prefix = `live${randomBytes(3).toString('hex')}.`
  const shop = orders(prefix)
  const { deadLetter } = shop.consumer.consumes![0]
  const group = `${prefix}invoicing`
  const consumer = shop.consuming({
    group,
    lagAlert: { above: 5, notify: 'billing' },
    deadLetter: { ...deadLetter, alert: { perMinute: 0.5, notify: 'billing' } },
  })
  const channel = { ...shop.channel, partitions: { ...shop.channel.partitions!, count: PARTITIONS } }
  await users.createTopics([channel, shop.deadLetters].map(({ name }) => ({ name, partitions: PARTITIONS })))
  const all = shop.all.map((resource) =>
    resource === shop.consumer ? consumer : resource === shop.channel ? channel : resource,
  )
  return {
    ...shop,
    prefix,
    group,
    channel,
    consumer,
    all,
    topic: channel.name,
    connection: { name: shop.broker.name, settings: { servers: users.servers }, everySeconds: 1 },
    filler: (count: number) => Array.from({ length: count }, () => ({ topic: channel.name, value: 'filler' })),
  }
}
