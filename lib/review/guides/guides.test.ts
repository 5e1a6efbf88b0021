import { expect, test } from 'vitest'
import { inspectSchema } from '@/lib/formats/inspect'
import { keyOf } from '@/lib/model/keys'
import { FORMAT_NAMES } from '@/lib/model/schema-terms'
import { assessOn, published } from '@/lib/rules/testing/rule-tester'
import { orders } from '@/lib/testing/orders'
import { draftAssignment } from './assignment'
import { draftNewConsumer } from './new-consumer'
import { draftNewEvent } from './new-event'
import { PLAIN_TYPES } from './plain-types'

const { broker, channel, event } = orders()
const TRICKY = 'Ends */ a "comment"\n} message Other {'
const fields = [
  { name: 'tenant_id', type: 'text', required: true, tag: 'security', description: TRICKY },
  ...PLAIN_TYPES.map((type) => ({ name: `some_${type}`, type, required: false })),
]
const answers = {
  type: 'com.9example.order.re-priced.v1',
  description: TRICKY,
  owner: 'checkout',
  fields,
  channel: 'prices',
  broker: 'main',
  partitions: 6,
  partitionsReason: 'Few.',
  retention: '7d',
  producer: 'order-api',
}
const consuming = {
  event: event.name,
  channel: channel.name,
  service: 'ledger',
  owner: 'audit',
  domain: 'sales',
  fields: ['total'],
  startFrom: 'earliest',
  lagAbove: 100,
  runbook: 'https://wiki.example.com/ledger',
}

test.each(FORMAT_NAMES)('a new event in %s meets every rule, and has just the fields that were asked for', (format) => {
  for (const protocol of ['kafka', 'mqtt']) {
    const catalog = published([{ ...broker, protocol }])
    const drafted = draftNewEvent(catalog, { ...answers, format })
    expect(drafted.map(keyOf)).toEqual([
      'Schema/prices-value',
      `Event/${answers.type}`,
      'Channel/prices',
      'Channel/prices.dlq',
      'Service/order-api',
    ])
    expect(assessOn(catalog, drafted).findings).toEqual([])
    expect(inspectSchema(drafted[0]).fields.map(({ name }) => name)).toEqual(fields.map(({ name }) => name))
    expect(drafted.at(-1).produces).toHaveLength(2)
  }
})

test("a new consumer meets every rule, and asks the channel's team for access", () => {
  const catalog = published([{ kind: 'Team', name: 'audit' }])
  const { findings, signOffs, changes } = assessOn(catalog, draftNewConsumer(catalog, channel, consuming))
  expect(findings).toEqual([])
  expect(changes.map(({ key }) => key)).toEqual(['Service/ledger', 'Channel/orders.v1', 'Channel/orders.v1.dlq'])
  expect(signOffs.map(({ team }) => team).sort()).toEqual(['audit', 'checkout'])
})

test.each(['checkout', undefined])('a consumer of an imported channel, owned by %s, gets dead letters', (owner) => {
  const bare = { kind: 'Channel', name: 'bare', owner, broker: 'main', events: [event.name] }
  const catalog = published([{ kind: 'Team', name: 'audit' }, bare])
  const { findings, changes } = assessOn(catalog, draftNewConsumer(catalog, bare, { ...consuming, channel: 'bare' }))
  expect([findings, changes.map(({ key }) => key)]).toEqual([[], ['Service/ledger', 'Channel/bare.dlq']])
})

test('an assignment reaches what matches, and can leave existing owners alone', () => {
  const assigned = (keepsExisting) =>
    draftAssignment(published(), {
      pattern: 'order*',
      kinds: ['Event', 'Schema'],
      owner: 'billing',
      domain: 'sales',
      keepsExisting,
    }).map(({ name, owner, domain }) => [name, owner, domain])
  expect(assigned(false)).toEqual([
    ['order.created', 'billing', 'sales'],
    ['orders.v1-value', 'billing', undefined],
  ])
  expect(assigned(true)).toEqual([
    ['order.created', 'checkout', 'sales'],
    ['orders.v1-value', 'checkout', undefined],
  ])
})
