import { describe, expect, test } from 'vitest'
import { inspectVersion } from '@/lib/formats/catalog-schemas'
import { Catalog } from '@/lib/model/catalog'
import { checkOffline } from '../../check-offline'
import { readFiles, referencedPaths } from '../../read-files'
import { filesOf, imported, record } from '../../testing/catalogs'
import { changesBy, exported } from '../testing/documents'

const server = (host = 'kafka:9093') => ({ host, protocol: 'kafka-secure', security: [{ type: 'X509' }] })
const api = (message, { title = 'shop', action = 'send', host = 'kafka:9093', ...rest } = {}) => ({
  asyncapi: '3.0.0',
  info: { title },
  servers: { main: server(host) },
  channels: { orders: { address: 'orders', messages: { placed: message } } },
  operations: { go: { action, channel: { $ref: '#/channels/orders' } } },
  ...rest,
})
const object = (properties) => ({ type: 'object', properties })
const text = { type: 'string' }
const names = (catalog, kind) =>
  catalog
    .all(kind)
    .map(({ name }) => name)
    .sort()
const found = (files) =>
  readFiles(filesOf(files)).findings.map(({ rule, severity, file }) => `${severity} ${rule} ${file}`)

function payloadIn(files) {
  const catalog = imported(filesOf(files))
  const { schema } = catalog.all('Event')[0]
  const inspected = inspectVersion(catalog, schema!)!
  expect(inspected.findings).toEqual([])
  expect(changesBy(exported(catalog), catalog)).toEqual([])
  const fields = inspected.fields.map(({ path }) => path)
  return {
    format: catalog.get('Schema', schema)!.format,
    fields,
    accepts: (value) => inspected.validate(value).length === 0,
  }
}

test('a trait wins over its message in 2.x, and loses to it in 3.x', () => {
  const headers = (properties) => ({ headers: object(properties) })
  const message = {
    description: 'own',
    ...headers({ ce_type: { const: 'com.example.placed' } }),
    traits: [
      { description: 'first', contentType: 'text/first' },
      { description: 'last', contentType: 'text/last', ...headers({ ce_source: { enum: ['/shop'] } }) },
    ],
  }
  const v2 = { asyncapi: '2.6.0', info: { title: 'shop' }, channels: { orders: { subscribe: { message } } } }
  const event = { kind: 'Event', name: 'com.example.placed', source: '/shop', contentType: 'text/last' }
  expect(imported(filesOf({ 'a.json': v2 })).all('Event')).toEqual([{ ...event, description: 'last' }])
  expect(imported(filesOf({ 'a.json': api(message) })).all('Event')).toEqual([{ ...event, description: 'own' }])
})

test('Kafka bindings, server variables and replies', () => {
  const kafka = {
    topic: 'real',
    partitions: 6,
    replicas: 3,
    topicConfiguration: { 'cleanup.policy': ['delete', 'compact'], 'retention.ms': -1 },
  }
  const document = api(
    {},
    {
      servers: { main: { ...server('ada:secret@kafka:{port}'), variables: { port: { default: 9094 } } } },
      channels: {
        orders: { address: 'orders', bindings: { kafka }, messages: { ask: {} } },
        back: { address: null, messages: { answer: {} } },
      },
      operations: {
        go: {
          action: 'receive',
          channel: { $ref: '#/channels/orders' },
          reply: { channel: { $ref: '#/channels/back' } },
          bindings: { kafka: { groupId: { enum: ['g'] } } },
        },
      },
    },
  )
  const catalog = imported(filesOf({ 'a.json': document }))
  expect(catalog.get('Broker', 'main')).toMatchObject({ host: 'kafka:9094', tls: true, authentication: 'mtls' })
  expect(catalog.get('Channel', 'real')).toMatchObject({
    partitions: { count: 6 },
    replication: { factor: 3 },
    cleanup: 'compact,delete',
    retention: 'forever',
  })
  expect(catalog.get('Service', 'shop')).toMatchObject({
    consumes: [{ channel: 'real', events: ['ask'], group: 'g' }],
    produces: [{ channel: 'shop.back', events: ['answer'] }],
  })
  expect(changesBy(exported(catalog), catalog)).toEqual([])
})

test('a scheme that no server lists secures nothing, and a certificate is not mTLS beside a password', () => {
  const authentication = (security) => {
    const document = api(
      {},
      { servers: { main: { ...server(), security } }, components: { securitySchemes: { unused: { type: 'X509' } } } },
    )
    return imported(filesOf({ 'a.json': document })).get('Broker', 'main')!.authentication
  }
  expect([undefined, [{ type: 'X509' }, { type: 'plain' }]].map(authentication)).toEqual([undefined, 'plain'])
})

describe('payloads', () => {
  test('recursive schemas across files', () => {
    const { accepts } = payloadIn({
      'api/a.json': api({ payload: { $ref: '../common/tree.yaml#/Tree' } }),
      'common/tree.yaml':
        "Tree: { type: object, properties: { size: { type: integer }, branch: { $ref: 'my%20branch.json' } } }",
      'common/my branch.json': object({ tree: { $ref: 'tree.yaml#/Tree' }, twig: { $ref: '#' } }),
    })
    expect([1, 'x'].map((size) => accepts({ branch: { twig: { tree: { size } } } }))).toEqual([true, false])
  })

  test('OpenAPI', () => {
    const schema = { type: 'integer', nullable: true, minimum: 0, exclusiveMinimum: true }
    const { accepts } = payloadIn({
      'a.json': api({ payload: { schemaFormat: 'application/vnd.oai.openapi;version=3.0.0', schema } }),
    })
    expect([null, 0, 1].map(accepts)).toEqual([true, false, true])
  })

  test('Avro, whose shared type is defined once', () => {
    const money = { $ref: 'money.avsc' }
    const schemaFormat = 'application/vnd.apache.avro+json;version=1.9.0'
    const message = { schemaFormat, payload: record('Order', { net: money, gross: money }) }
    const v2 = { asyncapi: '2.6.0', info: { title: 'shop' }, channels: { orders: { subscribe: { message } } } }
    expect(payloadIn({ 'a.json': v2, 'money.avsc': record('Money') })).toMatchObject({
      format: 'avro',
      fields: ['net', 'net.id', 'gross', 'gross.id'],
    })
  })

  test('Protobuf, with its imports', () => {
    const payload = { schemaFormat: 'application/vnd.google.protobuf;version=3', schema: { $ref: 'proto/order.proto' } }
    const files = {
      'a.json': api({ payload }),
      'proto/order.proto': 'syntax = "proto3"; import "common/money.proto"; message Order { Money total = 1; }',
      'proto/common/money.proto': 'syntax = "proto3"; message Money { int64 cents = 1; }',
    }
    expect(payloadIn(files)).toMatchObject({ format: 'protobuf', fields: ['total', 'total.cents'] })
    expect(names(imported(filesOf(files)), 'Schema')).toEqual(['common/money.proto', 'placed'])
  })

  test('JSON Structure', () => {
    const schema = {
      $schema: 'https://json-structure.org/meta/core/v0/#',
      $id: 'https://example.com/o',
      name: 'Order',
      ...object({ id: { type: { $ref: '#/definitions/Id' } } }),
      definitions: { Id: { type: 'uuid' } },
    }
    const payload = { schemaFormat: 'application/json-structure+json', schema }
    expect(payloadIn({ 'a.json': api({ payload }) })).toMatchObject({ format: 'json-structure', fields: ['id'] })
  })

  test('types that double at each level stay small', () => {
    const next = (level) => ({ $ref: `#/components/schemas/${level}` })
    const schemas = Object.fromEntries(
      Array.from({ length: 60 }, (_, level) => [level, object({ a: next(level + 1), b: next(level + 1) })]),
    )
    const [schema] = imported(
      filesOf({ 'a.json': api({ payload: next(0) }, { components: { schemas: { ...schemas, 60: text } } }) }),
    ).all('Schema')
    expect(schema.text.length).toBeLessThan(20_000)
  })
})

describe('names', () => {
  const placed = (field) => ({ name: 'placed', payload: object({ [field]: text }) })
  const other = api(placed('b'), { title: 'other', host: 'elsewhere:9093' })

  test('are qualified only where they would clash, in one import or in two', () => {
    const together = imported(filesOf({ 'a.json': api(placed('a')), 'b.json': other }))
    const inTurn = imported(filesOf({ 'b.json': other }), {
      published: imported(filesOf({ 'a.json': api(placed('a')) })),
    })
    expect(['Broker', 'Channel', 'Event'].map((kind) => names(together, kind))).toEqual([
      ['main', 'other.main'],
      ['orders', 'other.orders'],
      ['other.placed', 'placed'],
    ])
    expect(new Set(inTurn.resources())).toEqual(new Set(together.resources()))
    expect(changesBy(filesOf({ 'b.json': other }), together)).toEqual([])
  })

  test('are those of the published resources at the same address and of the same type', () => {
    const published = Catalog.of([
      { kind: 'Broker', name: 'core', protocol: 'kafka', host: 'kafka:9093', authentication: 'mtls' },
      { kind: 'Event', name: 'Order placed', type: 'placed' },
      { kind: 'Channel', name: 'Orders', address: 'orders', broker: 'core', events: ['Order placed'] },
    ])
    const service = { kind: 'Service', name: 'shop', produces: [{ channel: 'Orders', events: ['Order placed'] }] }
    expect(changesBy(filesOf({ 'a.json': api({}) }), published)).toEqual([{ resource: service }])
  })

  test('a catalog file completes a document, and may not contradict it', () => {
    const files = { 'a.json': api(placed('a')), 'more.yaml': 'kind: Channel\nname: orders\nretention: 7d' }
    expect(imported(filesOf(files)).get('Channel', 'orders')).toMatchObject({
      retention: '7d',
      events: ['placed'],
      broker: 'main',
    })
    const schema = { kind: 'Schema', name: 'placed', format: 'avro', text: '"string"' }
    const event = { kind: 'Event', name: 'placed', schema: 'placed' }
    expect(found({ ...files, 'schema.json': [schema, event] })).toEqual(['error file/duplicate a.json'])
  })
})

describe('bad input', () => {
  test.each([
    ['https://example.com/order.json', 'warning'],
    ['file:///srv/order.json', 'warning'],
    ['/srv/order.json', 'warning'],
    ['../missing.json', 'error'],
    ['#/components/missing', 'error'],
    ['#/constructor', 'error'],
    ['#/channels/orders/messages/placed/payload', 'error'],
    ['#/channels/orders/messages/placed/payload/deeper', 'error'],
  ])('the reference %s is reported at its line, and the rest loads', ($ref, severity) => {
    const [file] = filesOf({ 'a.json': api({ payload: { $ref } }) })
    const { resources, findings } = readFiles([file])
    const line = file.text.split('\n').findIndex((written) => written.includes($ref)) + 1
    expect(findings).toMatchObject([{ rule: 'asyncapi/reference', severity, line }])
    expect(resources.map(({ resource }) => resource.kind)).toEqual(['Broker', 'Event', 'Channel', 'Service'])
    expect(referencedPaths(file)).toEqual($ref.startsWith('..') ? [$ref] : [])
  })

  test('what has no end is refused', () => {
    const aliases = Array.from({ length: 30 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`)
    const head = 'asyncapi: 3.0.0\ninfo: { title: t }\n'
    expect(found({ 'a.yaml': `${head}a0: &a0 [x]\n${aliases.join('\n')}` })).toEqual(['error file/unreadable a.yaml'])
    expect(found({ 'a.yaml': `${head}channels: &all { a: *all, b: *all }` })).toEqual(['error file/unreadable a.yaml'])
    const payload = { schemaFormat: 'application/vnd.apache.avro', schema: { $ref: 'b.json' } }
    expect(found({ 'a.json': api({ payload }), 'b.json': [{ $ref: '#' }, { $ref: '#' }] })).toEqual([
      'error asyncapi/reference b.json',
    ])
  })

  test('a broken fragment is named once', () => {
    expect(found({ 'a.json': api({ $ref: 'b.yaml' }), 'b.yaml': 'a: [' })).toEqual(['error file/unreadable b.yaml'])
  })

  test('any part of the wrong type gives findings, never a crash', () => {
    const whole = JSON.stringify(
      api({ payload: object({ id: text }), traits: [{ headers: object({}) }], examples: [{ payload: 1 }] }),
    )
    let parts = 0
    JSON.parse(whole, () => (parts += 1))
    for (const wrong of [null, 7, 'x', [[]], { $ref: '#' }]) {
      for (let target = 1; target < parts; target += 1) {
        let count = 0
        const files = filesOf({ 'a.json': JSON.parse(whole, (_, value) => ((count += 1) === target ? wrong : value)) })
        const { isReadable, counts, findings } = checkOffline(
          { files, baseFiles: [{ path: 'a.json', text: whole }] },
          new Date(),
        )
        expect(!isReadable || counts.Service === 1 || findings.length > 0).toBe(true)
      }
    }
  })
})

test.each([
  ['pulsar', 'pulsar+ssl://', true],
  ['jms', '', undefined],
  ['stomp', 'stomps://', true],
  ['redis', 'rediss://', true],
  ['solace', 'tcp://', undefined],
  ['ibmmq', 'ibmmq://', undefined],
])('a %s server is a broker, and keeps its protocol through an export', (protocol, scheme, tls) => {
  const servers = { main: { host: `${scheme}mq:1`, protocol, security: [{ type: 'userPassword' }] } }
  const files = { 'api.json': api({ payload: text }, { servers }) }
  expect(found(files)).toEqual([])
  const catalog = imported(filesOf(files))
  expect(catalog.get('Channel', 'orders')!.broker).toBe('main')
  for (const held of [catalog, imported(exported(catalog))]) {
    const broker = held.get('Broker', 'main')!
    expect([broker.protocolName, broker.host, broker.tls]).toEqual([protocol, 'mq:1', tls])
  }
})

test('namesakes are told apart by the ends of their paths, wherever the import is run', () => {
  const filesIn = (folder, versions = ['a', 'b', 'c']) =>
    filesOf(Object.fromEntries(versions.map((one) => [`${folder}${one}/api.json`, api({ payload: text })])))
  const catalog = imported(filesIn('../../home/ada/apis/'))
  expect(names(catalog, 'Service')).toEqual(['shop', 'shop (api)', 'shop (c/api)'])
  expect(changesBy(filesIn('apis/'), catalog)).toEqual([])
  expect(readFiles(filesIn('', ['c']), { published: catalog }).resources.at(-1)!.key).toBe('Service/shop (c/api)')
})
