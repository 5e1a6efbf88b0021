import { Catalog } from '@/lib/model/catalog'
import type { Resource } from '@/lib/model/resource'
import { orders } from '@/lib/testing/orders'
import { Declared } from '../declared'
import { type GroupState, Observation, type Round, type TopicSettings, type TopicState } from '../observation'

export const shop = orders()

export const topic = (
  name: string,
  state: Partial<TopicState> = {},
  settings: Partial<TopicSettings> = {},
): TopicState => ({
  name,
  partitions: 12,
  replicas: 3,
  inSync: 3,
  written: 100,
  retained: 100,
  bytes: 5000,
  largestPartitionBytes: 900,
  settings: { retentionMs: 604_800_000, retentionBytes: -1, cleanup: 'delete', minInSync: 2, ...settings },
  ...state,
})

export const group = (name: string, behind: Record<string, number>): GroupState => ({
  name,
  state: 'Stable',
  positions: Object.entries(behind).map(([read, records]) => ({ topic: read, behind: records, uncommitted: 0 })),
})

/** By default, just what the orders catalog says. */
export const round = (changes: Partial<Round> = {}): Round => ({
  at: '2030-01-01T12:00:00.000Z',
  topics: [topic('orders.v1'), topic('orders.v1.dlq')],
  groups: [group('invoicing', { 'orders.v1': 5 })],
  absentTopics: [],
  absentGroups: [],
  acls: [],
  gaps: [],
  marks: [],
  ...changes,
})

export const seeing = (changes: Partial<Round> = {}) => new Observation(round(changes))

/** The orders catalog, with a consumer group and with some resources added or replaced. */
export const declaring = (...changed: Resource[]) =>
  new Declared(Catalog.of([...shop.all, shop.consuming({ group: 'invoicing' }), ...changed]), 'main')
