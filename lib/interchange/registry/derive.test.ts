import { expect, test } from 'vitest'
import { Catalog } from '@/lib/model/catalog'
import { editOf } from '@/lib/model/edit'
import { deriveFromSubjects } from './derive'
import { record } from './testing/quirky-registry'

const avro = (name, fullName, more = {}) => ({
  kind: 'Schema',
  name,
  format: 'avro',
  text: JSON.stringify(record(fullName)),
  ...more,
})

function derived(...resources) {
  const catalog = Catalog.of(resources)
  const { events, channels } = deriveFromSubjects(catalog, catalog.all('Schema'))
  const again = catalog.apply([...events, ...channels].map(editOf))
  expect(deriveFromSubjects(again, again.all('Schema'))).toEqual({ events: [], channels: [] })
  return [
    ...events.map(({ name, schema }) => `${name} has ${schema}`),
    ...channels.map(({ name, address = name, subjectNaming, events: on }) => `${address} by ${subjectNaming}: ${on}`),
  ]
}

test('reads each of the three naming strategies, in each format', () => {
  expect(
    derived(
      avro('orders-value', 'shop.Order'),
      avro('orders-key', 'shop.OrderKey'),
      avro('user-events-shop.Joined', 'shop.Joined'),
      {
        kind: 'Schema',
        name: 'user-events-shop.Left',
        format: 'protobuf',
        text: 'syntax = "proto3"; package shop; message Other {} message Left {}',
      },
      { kind: 'Schema', name: 'Refund', format: 'json-schema', text: '{"title": "Refund"}' },
    ),
  ).toEqual([
    'Refund has Refund',
    'shop.Order has orders-value',
    'shop.Joined has user-events-shop.Joined',
    'shop.Left has user-events-shop.Left',
    'orders by topic: shop.Order',
    'user-events by topic-record: shop.Joined,shop.Left',
  ])
})

test('a shared type is no event, a shared record name is used once, and unreadable text still has its topic', () => {
  const references = [{ name: 'shop.Money', schema: 'shop.Money' }]
  expect(
    derived(
      avro('shop.Money', 'shop.Money'),
      avro('a-value', 'Row', { references }),
      avro('b-value', 'Row'),
      avro('c-value', 'x', { text: '{' }),
    ),
  ).toEqual(['Row has a-value', 'b has b-value', 'c has c-value', 'a by topic: Row', 'b by topic: b', 'c by topic: c'])
})

test('development stays in development, a context keeps its own topics, and a known topic gets no second channel', () => {
  expect(
    derived(avro('dev.x-value', 'X'), avro(':.eu:orders-value', 'Eu'), avro('orders-value', 'Order'), {
      kind: 'Channel',
      name: 'sales',
      address: 'orders',
    }),
  ).toEqual([
    'Eu has :.eu:orders-value',
    'dev.x has dev.x-value',
    'Order has orders-value',
    'orders by topic: Eu',
    'dev.x by topic: dev.x',
  ])
})

test("a record's name goes to its topic, and not to that topic's retries", () => {
  expect(derived(avro('pay-retry-value', 'Payment'), avro('pay-value', 'Payment')).slice(0, 2)).toEqual([
    'Payment has pay-value',
    'pay-retry has pay-retry-value',
  ])
})

test('an event is described as its schema is', () => {
  const text = JSON.stringify({ ...record('Payment'), doc: 'A payment has settled.' })
  const catalog = Catalog.of([avro('pay-value', 'Payment', { text })])
  expect(deriveFromSubjects(catalog, catalog.all('Schema')).events[0]?.description).toBe('A payment has settled.')
})
