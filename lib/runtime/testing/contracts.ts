import { createConsumer, createProducer } from '../index'

export const TYPE = 'order.created'
export const guidOf = (id) => `00000000-0000-4000-8000-${String(id).padStart(12, '0')}`

const text = (value) => (typeof value === 'string' ? value : JSON.stringify(value))

/** One event on one channel. Version n of its schema has the id 40 + n. */
export function contractFor(format, schemas, { tags, event, references, ...channel } = {}) {
  const versions = schemas.map((schema, at) => ({
    version: at + 1,
    id: 41 + at,
    guid: guidOf(41 + at),
    source: { format, text: text(schema), references },
  }))
  return {
    channel: 'orders',
    protocol: 'kafka',
    events: [
      {
        name: TYPE,
        type: TYPE,
        source: '/shop',
        topic: 'orders',
        schema: 'orders-value',
        usesRegistry: true,
        ...event,
      },
    ],
    schemas: [{ name: 'orders-value', tags, versions }],
    consumers: [{ service: 'invoicing', group: 'g', deadLetter: { topic: 'orders.dlq' } }],
    ...channel,
  }
}

/** A producer and a consumer on one contract, with what each has sent. */
export function endsOf(contract, producing = {}, consuming = {}) {
  const [sent, letters] = [[], []]
  const producer = createProducer({ contract, send: (record) => sent.push(record), ...producing })
  const consumer = createConsumer({
    contract,
    service: 'invoicing',
    send: (letter) => letters.push(letter),
    ...consuming,
  })
  const publish = (data, details) => producer.publish(TYPE, data, details)
  return {
    sent,
    letters,
    producer,
    consumer,
    publish,
    roundTrip: async (data) => (await consumer.read(await publish(data))).data,
  }
}

export const record = (fields, name = 'Order') => ({ type: 'record', name, fields })
export const object = (properties, rest) => ({ type: 'object', properties, ...rest })
export const structure = (properties, rest) => ({
  $schema: 'https://json-structure.org/meta/core/v0/#',
  $id: 'https://example.com/order',
  name: 'Order',
  ...object(properties, rest),
})

/** The same order in each format. */
export const ORDERS = {
  avro: record([
    { name: 'order_id', type: 'string' },
    { name: 'total', type: 'int' },
    { name: 'customer', type: ['null', record([{ name: 'email', type: 'string' }], 'Customer')] },
    { name: 'notes', type: { type: 'array', items: 'string' } },
  ]),
  protobuf: `syntax = "proto3"; package shop;
    message Customer { string email = 1; }
    message Order { string order_id = 1; int32 total = 2; Customer customer = 3; repeated string notes = 4; }`,
  ...Object.fromEntries(
    Object.entries({ 'json-schema': object, 'json-structure': structure }).map(([format, root]) => [
      format,
      root(
        {
          order_id: { type: 'string' },
          total: { type: 'integer' },
          customer: object({ email: { type: 'string' } }),
          notes: { type: 'array', items: { type: 'string' } },
        },
        { required: ['order_id', 'total'] },
      ),
    ]),
  ),
}
export const ORDER = { order_id: 'A-1', total: 1250, customer: { email: 'ada@example.com' }, notes: ['é😀', 'fragile'] }
export const FORMATS = Object.keys(ORDERS)
