import { expect, test } from 'vitest'
import { editOf } from '@/lib/model/edit'
import { isBlocking } from '@/lib/model/finding'
import { keyOf } from '@/lib/model/keys'
import { resource } from '@/lib/model/resource'
import { assess } from '@/lib/review/assess'
import { Declared } from './declared'
import { deadLetterOrigin, discover } from './discovery'
import { driftOf } from './drift'
import { declaring, group, round, seeing, shop, topic } from './testing/clusters'

const declared = declaring({ ...shop.schema, name: 'refunds-value', owner: 'billing' })
const seen = seeing({
  topics: [
    ...round().topics,
    topic('refunds', { partitions: 2, replicas: 1 }, { minInSync: 1, retentionMs: 3_600_000 }),
    ...['refunds.DLT', 'carts.v1', 'carts.v2', 'carts.v1-ledger-dlq', 'constructor', '_schemas'].map((name) =>
      topic(name),
    ),
  ],
  groups: [
    group('invoicing', { 'orders.v1': 0, refunds: 0 }),
    group('ledger', { 'carts.v1': 0, 'orders.v1': 0 }),
    group('cart-sync', { 'carts.v1': 0 }),
  ],
})
const assignments = { patterns: [{ pattern: 'ledger', team: 'billing' }], otherwise: 'checkout' }
const { drafts, deferred } = discover(declared, seen, ['_*'], assignments)
const billing = drafts.get('billing')!
const now = new Date()
const blocking = (proposed, discovered = billing) =>
  assess({ catalog: declared.catalog, edits: proposed.map(editOf), discovered, now })
    .findings.filter(isBlocking)
    .map(({ rule }) => rule)

test('each team gets what is its own, with the settings, subjects and dead letters that were found', () => {
  expect(Object.fromEntries(Array.from(drafts, ([team, all]) => [team, all.map(keyOf)]))).toEqual({
    billing: ['Channel/refunds', 'Event/Order', 'Channel/refunds.DLT', 'Service/invoicing', 'Service/ledger'],
    checkout: [
      'Channel/carts.v1',
      'Channel/carts.v2',
      'Channel/carts.v1-ledger-dlq',
      'Channel/constructor',
      'Service/cart-sync',
    ],
  })
  expect(billing).toMatchObject([
    {
      broker: 'main',
      events: ['Order'],
      subjectNaming: 'topic',
      partitions: { count: 2 },
      replication: { factor: 1, minInSync: 1 },
      retention: '1h',
    },
    { schema: 'refunds-value' },
    { deadLettersOf: 'refunds' },
    {
      consumes: [
        { channel: 'orders.v1' },
        { channel: 'refunds', group: 'invoicing', deadLetter: { channel: 'refunds.DLT' } },
      ],
    },
    { consumes: [{ channel: 'orders.v1', group: 'ledger' }] },
  ])
  for (const draft of [...drafts.values()].flat()) resource.parse(draft)
})

test("a read of another team's new channel waits for a second run, after which nothing drifts", () => {
  expect(deferred).toEqual([{ group: 'ledger', topic: 'carts.v1' }])
  const publishing = (before, found) =>
    new Declared(before.catalog.apply([...found.values()].flat().map(editOf)), 'main')
  const once = publishing(declared, drafts)
  const second = discover(once, seen, ['_*'], assignments)
  expect([...second.drafts.values()].flat()).toMatchObject([
    { name: 'ledger', consumes: [{}, { deadLetter: { channel: 'carts.v1-ledger-dlq' } }] },
  ])
  const twice = publishing(once, second.drafts)
  expect(driftOf(twice, seen, ['_*'])).toEqual([])
  expect(discover(twice, seen, ['_*'], assignments).drafts.size).toBe(0)
})

test("what the drafts violate is baseline, each without the other's, and they still need their teams", () => {
  for (const [team, all] of drafts) {
    const { findings, signOffs } = assess({ catalog: declared.catalog, edits: all.map(editOf), discovered: all, now })
    expect(findings.filter(isBlocking)).toEqual([])
    expect(findings.filter(({ status }) => status === 'baseline').map(({ rule }) => rule)).toContain('topic/contract')
    expect(signOffs.map((signOff) => signOff.team)).toContain(team)
  }
})

test('the baseline excuses only what was found', () => {
  const [refunds, ...rest] = billing
  expect(blocking(billing, [])).toContain('topic/replication')
  expect(blocking([{ ...refunds, description: 'Money that goes back.' }, ...rest])).toEqual([])
  expect(blocking([{ ...refunds, highThroughput: true }, ...rest])).toEqual(['topic/capacity-alert'])
  expect(blocking([{ ...refunds, address: 'elsewhere' }, ...rest])).toContain('topic/replication')
  expect(blocking([...billing, { ...refunds, name: 'smuggled' }])).toContain('topic/replication')
  expect(new Set(blocking(rest))).toContain('catalog/references')
})

test("a channel with no broker is given one, and another broker's keeps its name", () => {
  const homeless = { kind: 'Channel', name: 'a', owner: 'billing', protocol: 'kafka', retention: '1d' }
  const found = discover(
    declaring(homeless, { kind: 'Channel', name: 'b', broker: 'other' }),
    seeing({ topics: [topic('a'), topic('b')], groups: [] }),
    [],
    assignments,
  )
  expect([...found.drafts.values()].flat()).toMatchObject([
    { ...homeless, broker: 'main', partitions: { count: 12 } },
    { name: 'b.main', address: 'b', broker: 'main' },
  ])
})

test.each([
  ['orders.v1-dlq', { primary: 'orders.v1' }],
  ['orders.v1.DLT', { primary: 'orders.v1' }],
  ['orders.v1_dead_letters', { primary: 'orders.v1' }],
  ['dlq.orders.v1', { primary: 'orders.v1' }],
  ['orders.v1.invoicing.dlq', { primary: 'orders.v1', group: 'invoicing' }],
  ['orders.v1.nobody.dlq', undefined],
  ['dlq', undefined],
])('%s holds the dead letters of %j', (name, origin) => expect(deadLetterOrigin(name, seeing())).toEqual(origin))
