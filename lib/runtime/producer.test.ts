import { describe, expect, test } from 'vitest'
import { InvalidEvent } from './index'
import {
  contractFor,
  endsOf,
  FORMATS,
  guidOf,
  object,
  ORDER,
  ORDERS,
  record,
  structure,
  TYPE,
} from './testing/contracts'

const TEMPLATES = { event: { subject: 'order/{order_id}', key: '{customer.email}' } }
const ENCODINGS = [{}, { wireFormat: 'header' }, { wireFormat: 'none' }, { mode: 'structured' }]
const pointersOf = (attempt) =>
  attempt.then(
    () => 'sent',
    (error) => (error instanceof InvalidEvent ? error.problems.map(({ pointer }) => pointer) : error),
  )

describe.each(FORMATS)('%s', (format) => {
  const contract = contractFor(format, [ORDERS[format]], TEMPLATES)

  test.each(ENCODINGS)('a consumer gets what was published, with %j', async (options) => {
    const { publish, sent, consumer } = endsOf(contract, options)
    await publish(ORDER, { id: 'e-1', time: new Date(0), extensions: { traceparent: '00-a' } })
    expect(sent).toMatchObject([{ topic: 'orders', key: 'ada@example.com', value: expect.any(Buffer) }])
    expect(await consumer.read(sent[0])).toMatchObject({
      id: 'e-1',
      type: TYPE,
      source: '/shop',
      subject: 'order/A-1',
      time: '1970-01-01T00:00:00.000Z',
      traceparent: '00-a',
      data: ORDER,
    })
  })

  test('nothing is sent that the schema does not allow', async () => {
    const { publish, sent, producer } = endsOf(contract)
    const cyclic = { ...ORDER }
    cyclic.customer = cyclic
    expect(await pointersOf(publish({ ...ORDER, total: 'many', extra: 1 }))).toContain('/data/total')
    expect(await pointersOf(publish({ ...ORDER, extra: 1 }))).toEqual(['/data/extra'])
    for (const total of [1.5, NaN, 2n ** 70n, new Date(), () => 1])
      expect(await pointersOf(publish({ ...ORDER, total }))).toEqual(['/data/total'])
    expect(await pointersOf(publish({ ...ORDER, customer: new Date() }))).toEqual(['/data/customer'])
    expect(await pointersOf(publish({ ...ORDER, notes: new Array(1) }))).toEqual(['/data/notes/0'])
    expect(await pointersOf(publish(undefined))).toEqual(['/data'])
    await expect(publish(cyclic)).rejects.toThrow('Nesting is limited')
    await expect(publish({ ...ORDER, order_id: '' })).rejects.toThrow('needs a value for {order_id}')
    await expect(producer.publish('order.lost', ORDER)).rejects.toThrow('orders has no event "order.lost"')
    expect(sent).toEqual([])
  })

  test('instances of classes, sets and undefined members are taken as they would be written', async () => {
    const order = Object.assign(
      new (class Order {
        unset = undefined
      })(),
      ORDER,
      { notes: new Set(ORDER.notes) },
    )
    expect(await endsOf(contract).roundTrip(order)).toEqual(ORDER)
  })
})

test('Avro takes dates, bytes, maps and wide longs, and fills in defaults', async () => {
  const schema = record([
    { name: 'at', type: { type: 'long', logicalType: 'timestamp-micros' } },
    { name: 'day', type: ['null', { type: 'int', logicalType: 'date' }] },
    { name: 'wide', type: 'long' },
    { name: 'blob', type: ['string', 'bytes'] },
    { name: 'exact', type: ['float', 'double'] },
    { name: '__proto__', type: { type: 'map', values: 'int' } },
    { name: 'constructor', type: 'string', default: 'none' },
  ])
  const given = {
    at: new Date(1),
    day: new Date(86_400_000),
    wide: 2n ** 63n - 1n,
    blob: Uint8Array.of(255),
    exact: 0.1,
    ['__proto__']: new Map([['a', 1]]),
  }
  const read = await endsOf(contractFor('avro', [schema], { event: { key: '{constructor}' } })).roundTrip(given)
  expect(Object.entries(read)).toEqual(
    Object.entries({ ...given, at: 1000, day: 1, ['__proto__']: { a: 1 }, constructor: 'none' }),
  )
})

test('Avro travels as JSON where the contract says so, and a long keeps its digits', async () => {
  const schema = record([
    { name: 'wide', type: ['null', 'long'] },
    { name: 'blob', type: 'bytes' },
  ])
  const { roundTrip, sent } = endsOf(contractFor('avro', [schema], { event: { contentType: 'application/json' } }))
  const data = { wide: 9007199254740993n, blob: Uint8Array.of(200) }
  expect(await roundTrip(data)).toEqual(data)
  expect(sent[0].value.toString()).toBe('{"wide":9007199254740993,"blob":"È"}')
})

test('Protobuf and JSON Structure write dates, bytes and bigints as their JSON has them', async () => {
  const given = { placed_at: new Date(0), wide: 2n ** 60n, blob: Uint8Array.of(255) }
  const proto =
    'syntax = "proto3"; import "google/protobuf/timestamp.proto"; message M { google.protobuf.Timestamp placed_at = 1; int64 wide = 2; bytes blob = 3; }'
  const json = structure({ placed_at: { type: 'datetime' }, wide: { type: 'int64' }, blob: { type: 'binary' } })
  for (const contract of [contractFor('protobuf', [proto]), contractFor('json-structure', [json])])
    expect(await endsOf(contract).roundTrip(given)).toEqual({
      placed_at: expect.stringMatching(/^1970-01-01T/),
      wide: '1152921504606846976',
      blob: '/w==',
    })
})

test('a security field of proto3 has to be there, for producer and consumer', async () => {
  const text = `syntax = "proto3"; import "confluent/meta.proto";
    message M { Who acting_as = 1; repeated Who others = 2; optional int32 level = 3; }
    message Who { string tenant_id = 1 [(confluent.field_meta).tags = "SECURITY"]; }`
  const contract = contractFor('protobuf', [text], { tags: { level: ['security'] } })
  const { publish, consumer } = endsOf(contract, { encrypt: 'listed' })
  const valid = { actingAs: { tenantId: 't' }, level: 0 }
  expect(await pointersOf(publish(valid))).toBe('sent')
  expect(await pointersOf(publish({ level: 0 }))).toEqual(['/data/acting_as'])
  expect(await pointersOf(publish({ ...valid, level: null }))).toEqual(['/data/level'])
  expect(await pointersOf(publish({ ...valid, others: [{ tenant_id: '' }] }))).toEqual(['/data/others/0/tenant_id'])
  const withEmptyWho = Buffer.from([0, 0, 0, 0, 41, 0, 0x0a, 0, 0x18, 0])
  expect(await pointersOf(consumer.read({ value: withEmptyWho }))).toEqual(['/data/acting_as/tenant_id'])
})

test('what cannot be validated is refused', async () => {
  const refusal = (contract, details) =>
    endsOf(contract)
      .publish({}, details)
      .catch(({ message }) => message)
  const valid = contractFor('json-schema', [object({})])
  expect(await refusal(contractFor('avro', ['{']))).toContain('Nothing can be checked against version 1')
  expect(await refusal(contractFor('protobuf', ['enum E { A = 0; }']))).toContain('declares no message')
  expect(await refusal(contractFor('avro', []))).toContain('has no approved version')
  expect(await refusal(contractFor('avro', [], { event: { schema: undefined } }))).toContain('has no schema')
  expect(await refusal(contractFor('avro', [], { event: { retired: true } }))).toContain('is retired')
  expect(await refusal(valid, { version: 2 })).toContain('no approved version 2')
  expect(await refusal(valid, { time: 'noon' })).toContain('RFC 3339')
  expect(await refusal(valid, { id: '' })).toContain('/id')
  expect(await refusal(valid, { extensions: { type: 'other' } })).toContain("is the runtime's to set")
  expect(await refusal(valid, { extensions: { 'Trace-Id': 'a' } })).toContain('lower-case')
})

test('the latest version that is not deleted is written, unless another is asked for', async () => {
  const contract = contractFor('json-schema', [object({}), object({}), object({})])
  contract.schemas[0].versions[2].deleted = true
  const { publish } = endsOf(contract, { wireFormat: 'none' })
  expect((await publish({})).headers.ce_dataschema).toBe(`urn:uuid:${guidOf(42)}`)
  expect((await publish({}, { version: 1 })).headers.ce_dataschema).toBe(`urn:uuid:${guidOf(41)}`)
  await expect(publish({}, { version: 3 })).rejects.toThrow('no approved version 3')
})

test('a compacted channel takes tombstones', async () => {
  const { publish, consumer } = endsOf(
    contractFor('avro', [ORDERS.avro], { compacted: true, event: { key: '{order_id}' } }),
    { mode: 'structured' },
  )
  const tombstone = await publish(null, { variables: { order_id: 'A-1' } })
  expect(tombstone).toMatchObject({ key: 'A-1', value: null })
  expect(await consumer.read(tombstone)).toMatchObject({ type: TYPE, data: null })
  expect(await consumer.read({ key: 'A-1', value: null })).toEqual({ type: TYPE, data: null })
})

test('a decimal that is given as its digits is refused, where it would arrive as another number', async () => {
  const price = { type: 'bytes', logicalType: 'decimal', precision: 38, scale: 2 }
  const { publish, roundTrip } = endsOf(contractFor('avro', [record([{ name: 'price', type: ['null', price] }])]))
  await expect(publish({ price: '12.34' })).rejects.toMatchObject({ problems: [{ pointer: '/data/price' }] })
  expect([...(await roundTrip({ price: Uint8Array.of(4, 210) })).price]).toEqual([4, 210])
})

test('a line break in a payload does not reach a header', async () => {
  const { publish, sent } = endsOf(contractFor('avro', [ORDERS.avro], { event: { subject: '{order_id}' } }))
  for (const details of [undefined, { id: 'again' }]) {
    await expect(publish({ ...ORDER, order_id: 'A\r\nce_type: other' }, details)).rejects.toMatchObject({
      problems: [{ pointer: '/subject' }],
    })
  }
  expect(sent).toEqual([])
})
