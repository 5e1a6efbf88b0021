import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Catalog } from '@/lib/model/catalog'
import { editOf } from '@/lib/model/edit'
import { keyOf } from '@/lib/model/keys'
import { corpusFiles, hasCorpora } from '@/lib/testing/corpora'
import { imported, shopFiles } from '../testing/catalogs'
import { parseAsyncApi } from '../testing/official-parser'
import { asyncApiDocument } from './write'

const shop = imported(shopFiles())

async function parsed(catalog: Catalog, key) {
  const { parsed: document, problems } = await parseAsyncApi(asyncApiDocument(catalog, key)!.document)
  expect(problems, key).toEqual([])
  return document!
}

const expectPayloads = (document) => {
  for (const message of document.allMessages()) {
    expect(Object.keys(message.payload().properties()), message.id()).not.toEqual([])
    expect(message.examples(), message.id()).toHaveLength(1)
  }
}

// Between them, the domains have every channel, event and service.
test.each(shop.all('Domain').map(keyOf))('%s is valid, secured, and shows the fields of each payload', async (key) => {
  expect(asyncApiDocument(shop, key)).toMatchObject({ brokersWithoutSecurity: [], channelsWithoutBroker: [] })
  const document = await parsed(shop, key)
  expect(
    document
      .servers()
      .all()
      .map((server) => server.security().length),
  ).not.toContain(0)
  expectPayloads(document)
})

test('an event has its CloudEvents headers, its topic and its key', async () => {
  const document = await parsed(shop, 'Event/com.example.shop.order.placed')
  const [[channel], [message], [server]] = [document.channels(), document.messages(), document.servers()]
  expect(server.json()).toMatchObject({ protocol: 'kafka-secure', security: [{ type: 'X509' }] })
  expect(channel.json().bindings.kafka).toMatchObject({
    topic: 'shop.orders.placed',
    partitions: 12,
    replicas: 3,
    topicConfiguration: { 'retention.ms': 30 * 86_400_000, 'cleanup.policy': ['delete'] },
  })
  expect(message.contentType()).toBe('application/avro')
  expect(message.headers()!.properties()!.ce_type.const()).toBe('com.example.shop.order.placed')
  expect(message.json().bindings.kafka.key.description).toContain('{order_id}')
})

test('a service sends what it produces and its dead letters, and receives what it consumes', async () => {
  const operations = (await parsed(shop, 'Service/fraud-scoring')).operations().all()
  expect(
    operations.map((operation) => [operation.action(), operation.channels()[0].address(), operation.messages().length]),
  ).toEqual([
    ['send', 'shop.fraud.verdicts', 1],
    ['receive', 'shop.orders.placed', 1],
    ['send', 'shop.orders.placed.dlq', 1],
  ])
  expect(operations[1].json().bindings.kafka.groupId.enum).toEqual(['fraud-scoring'])
})

test('each MQTT address is a channel, with its parameters, QoS and retain flag', async () => {
  const [, coldRoom] = (await parsed(shop, 'Channel/shop.warehouse.devices')).operations()
  expect(coldRoom.json().bindings.mqtt).toMatchObject({ qos: 0, retain: true })
  expect(Object.keys(coldRoom.channels()[0].json().parameters)).toEqual(['warehouse_id', 'room_id'])
})

test('security is reported as missing, never invented', async () => {
  const catalog = shop.apply([
    editOf({ ...shop.get('Broker', 'core-kafka')!, authentication: 'none' }),
    editOf({ ...shop.get('Channel', 'shop.orders.placed')!, broker: undefined }),
  ])
  const { document, ...missing } = asyncApiDocument(catalog, 'Service/fraud-scoring')!
  expect(missing).toEqual({ brokersWithoutSecurity: ['core-kafka'], channelsWithoutBroker: ['shop.orders.placed'] })
  expect(JSON.stringify(document)).not.toContain('"security')
  await parsed(catalog, 'Service/fraud-scoring')
})

test('a resource with no channel has no document', () => {
  const catalog = Catalog.of([
    { kind: 'Event', name: 'a' },
    { kind: 'Team', name: 'a' },
    { kind: 'Domain', name: 'a' },
  ])
  for (const key of ['Event/a', 'Team/a', 'Domain/a', 'Channel/a'] as const)
    expect(asyncApiDocument(catalog, key)).toBeUndefined()
})

test('odd names, addresses, brokers and examples still give a valid document', async () => {
  const names = ['__proto__', 'a/b c', 'a_b_c', 'x-1', '注文']
  const brokers = [
    ['mqtt', 'plain'],
    ['amqp', 'oauth2'],
    ['http', 'plain'],
    ['nats', 'gssapi'],
    ['kafka', 'scram-sha-256'],
  ]
  const catalog = Catalog.of([
    { kind: 'Domain', name: 'd' },
    ...names.flatMap((name, index) => [
      { kind: 'Broker', name, host: '{host}:1', protocol: brokers[index][0], authentication: brokers[index][1] },
      { kind: 'Schema', name, format: 'avro', text: index ? '"string"' : 'not Avro' },
      { kind: 'Event', name, schema: name, examples: [{ data: { $ref: 'elsewhere.json' } }] },
      {
        kind: 'Channel',
        name,
        domain: 'd',
        broker: name,
        address: 'a/+/{b.c}/d?/#',
        retention: 'forever',
        events: [name, 'missing'],
      },
    ]),
    { kind: 'Channel', name: 'empty', domain: 'd' },
  ])
  const channels = (await parsed(catalog, 'Domain/d')).channels()
  expect(channels).toHaveLength(6)
  expect(channels[0].address()).toBe('a/{level1}/{b_c}/d%3F/{levels}')
})

describe.skipIf(!hasCorpora)('real manifests', () => {
  test.each(['Channel', 'Event'] as const)(
    'a sample of each %s is valid, with the fields of each payload',
    async (kind) => {
      const catalog = imported(corpusFiles('xreg', '.xreg.json'))
      for (const resource of fc.sample(fc.constantFrom(...catalog.all(kind)), { seed: 5, numRuns: 10 })) {
        expectPayloads(await parsed(catalog, keyOf(resource)))
      }
    },
  )
})
