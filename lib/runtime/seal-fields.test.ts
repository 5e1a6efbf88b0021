import { randomBytes, webcrypto } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { createConsumer, UnprotectedField } from './index'
import { contractFor, endsOf, FORMATS, object, ORDER, ORDERS, record, TYPE } from './testing/contracts'

const [old, current] = ['2025', '2026'].map((id) => ({ id, secret: randomBytes(32) }))
const keys = [current, old]
const tags = { 'customer.email': ['pii'] }
const wire = ({ key, value, headers, topic, event }) =>
  `${key} ${topic} ${value.toString()} ${JSON.stringify([headers, event])}`

describe.each(FORMATS)('%s', (format) => {
  const contract = contractFor(format, [ORDERS[format]], { tags, encryptedFields: ['notes'] })

  test('tagged and listed fields travel encrypted, and only key holders read them', async () => {
    const given = structuredClone(ORDER)
    const { roundTrip, sent } = endsOf(contract, { keys: [old] }, { keys })
    expect(await roundTrip(given)).toEqual(ORDER)
    expect(given).toEqual(ORDER)
    expect(wire(sent[0])).not.toMatch(/ada@|fragile/)
    const sealed = expect.stringMatching(/^evseal01/)
    expect((await createConsumer({ contract }).read(sent[0])).data).toEqual({
      ...ORDER,
      customer: { email: sealed },
      notes: [sealed, sealed],
    })
    await expect(createConsumer({ contract, keys: [current] }).read(sent[0])).rejects.toThrow(
      'the key "2025", which was not given',
    )
  })

  test('without keys, or where ciphertext does not fit, nothing is sent', async () => {
    await expect(endsOf(contract).publish(ORDER)).rejects.toThrow('"customer.email" and "notes" must be encrypted')
    await expect(endsOf(contract, { encrypt: 'listed' }).publish(ORDER)).rejects.toThrow(': "notes" must be encrypted')
    const { publish, sent } = endsOf(contractFor(format, [ORDERS[format]], { tags: { total: ['pii'] } }), { keys })
    await expect(publish(ORDER)).rejects.toThrow('no room for ciphertext in "total"')
    expect(sent).toEqual([])
  })

  test.each(['binary', 'structured'])('a listed number travels beside the payload, in %s mode', async (mode) => {
    const listing = contractFor(format, [ORDERS[format]], { tags, encryptedFields: ['total'] })
    const { roundTrip, sent } = endsOf(listing, { keys, mode }, { keys })
    expect(await roundTrip(ORDER)).toEqual(ORDER)
    expect(sent[0].event).toMatchObject({
      data: { total: 0 },
      sealedfields: expect.stringMatching(/^{"\/total":"evseal01/),
    })
    expect((await createConsumer({ contract: listing }).read(sent[0])).data.total).toMatch(/^evseal01/)

    const keyed = { ...listing, events: [{ ...listing.events[0], key: '{total}' }] }
    await expect(endsOf(keyed, { keys }).publish({ ...ORDER, total: 0 })).rejects.toThrow('pseudonymKey')
  })

  test('a key or subject does not give an encrypted field away', async () => {
    const keyed = contractFor(format, [ORDERS[format]], {
      tags,
      event: { key: '{customer.email}', subject: 'to/{customer.email}' },
    })
    await expect(endsOf(keyed, { keys }).publish(ORDER)).rejects.toThrow(UnprotectedField)
    expect((await endsOf(keyed, { keys }).publish(ORDER, { variables: { 'customer.email': 'c-7' } })).key).toBe('c-7')
    const pseudonymKey = randomBytes(32)
    const [first, second] = await Promise.all(
      keys.map((key) => endsOf(keyed, { keys: [key], pseudonymKey }).publish(ORDER)),
    )
    const other = await endsOf(keyed, { keys, pseudonymKey }).publish({
      ...ORDER,
      customer: { email: 'bo@example.com' },
    })
    expect([first.key === second.key, first.key === other.key]).toEqual([true, false])
    expect(wire(first)).not.toContain('ada@')
  })
})

const tree = { $ref: '#' }
test.each([
  [
    'a type that holds itself',
    'avro',
    record([
      { name: 'email', type: 'string' },
      { name: 'boss', type: ['null', 'Order'] },
    ]),
    'email',
    { email: 'SECRET', boss: { email: 'SECRET', boss: null } },
  ],
  [
    'the same',
    'json-schema',
    object({ email: { type: 'string' }, team: { type: 'array', items: tree } }),
    'email',
    { team: [{ team: [{ email: 'SECRET' }] }] },
  ],
  [
    'the same',
    'protobuf',
    'syntax = "proto3"; message M { optional string email = 1; M boss = 2; }',
    'email',
    { boss: { boss: { email: 'SECRET' } } },
  ],
  [
    'records in a map',
    'avro',
    record([{ name: 'by', type: { type: 'map', values: record([{ name: 'email', type: 'string' }], 'P') } }]),
    'by.email',
    { by: { email: { email: 'SECRET' }, b: { email: 'SECRET' } } },
  ],
  [
    'the same',
    'json-schema',
    object({ by: { additionalProperties: object({ email: {} }) } }),
    'by.email',
    { by: { b: { email: 'SECRET' } } },
  ],
  [
    'the same',
    'protobuf',
    'syntax = "proto3"; message M { map<int32, P> by = 1; } message P { string email = 1; }',
    'by.email',
    { by: { 1: { email: 'SECRET' } } },
  ],
  [
    "a map's keys",
    'avro',
    record([{ name: 'by', type: { type: 'map', values: 'string' } }]),
    'by',
    { by: { SECRET: 'SECRET' } },
  ],
  [
    'a Struct',
    'protobuf',
    'syntax = "proto3"; import "google/protobuf/struct.proto"; message M { google.protobuf.Struct any = 1; }',
    'any',
    { any: { SECRET: [1, true, null, 'SECRET'] } },
  ],
  ['an undeclared property', 'json-schema', { type: 'object' }, 'a.b', { a: { b: { SECRET: 1 }, c: 2 } }],
  ['bytes', 'avro', record([{ name: 'scan', type: 'bytes' }]), 'scan', { scan: new Uint8Array(Buffer.from('SECRET')) }],
  ['the same', 'protobuf', 'syntax = "proto3"; message M { bytes scan = 1; }', 'scan', { scan: btoa('SECRET') }],
  [
    'a number that may be a string',
    'avro',
    record([{ name: 'pay', type: ['long', 'string'] }]),
    'pay',
    { pay: 2n ** 62n },
  ],
])('encrypts %s, in %s', async (_, format, schema, path, data) => {
  const { roundTrip, sent } = endsOf(contractFor(format, [schema], { tags: { [path]: ['pii'] } }), { keys }, { keys })
  expect(await roundTrip(data)).toEqual(data)
  expect(sent[0].value.toString()).not.toContain('SECRET')
  expect(sent[0].event.data).not.toEqual(data)
})

test('marked unions and JSON names are no way around it', async () => {
  const avro = await endsOf(contractFor('avro', [ORDERS.avro], { tags }), { keys }).publish({
    ...ORDER,
    customer: { Customer: ORDER.customer },
  })
  const text = 'syntax = "proto3"; message M { string home_email = 1; }'
  const proto = await endsOf(contractFor('protobuf', [text], { encryptedFields: ['home_email'] }), { keys }).publish({
    homeEmail: 'ada@',
  })
  expect(wire(avro) + wire(proto)).not.toContain('ada@')
})

test.each([
  ['avro', record([{ name: 'x', type: { type: 'bytes', logicalType: 'decimal', precision: 4 } }]), Uint8Array.of(99)],
  ['avro', record([{ name: 'x', type: { type: 'string', logicalType: 'uuid' } }]), crypto.randomUUID()],
  ['avro', record([{ name: 'x', type: ['null', { type: 'enum', name: 'E', symbols: ['A', 'B'] }] }]), 'B'],
  [
    'avro',
    record([{ name: 'x', type: { type: 'map', values: { type: 'array', items: 'boolean' } } }]),
    { a: [true, true], b: [false] },
  ],
  ['json-schema', object({ x: { type: 'string', pattern: '^\\d{4}$' } }), '4242'],
  [
    'json-schema',
    object({ x: object({ lat: { type: 'number', minimum: 5 }, city: { type: 'string' } }) }),
    { lat: 52.5, city: 'Berlin' },
  ],
  [
    'protobuf',
    'syntax = "proto3"; import "google/protobuf/timestamp.proto"; message M { google.protobuf.Timestamp x = 1; }',
    '2001-02-03T04:05:06Z',
  ],
  [
    'protobuf',
    'syntax = "proto3"; import "confluent/meta.proto"; message M { int64 x = 1 [(confluent.field_meta).tags = "security"]; }',
    '987654',
  ],
])(
  'a stand-in that the schema allows takes the place of what ciphertext cannot: %s (%#)',
  async (format, schema, x) => {
    const { roundTrip, sent } = endsOf(contractFor(format, [schema], { encryptedFields: ['x'] }), { keys }, { keys })
    expect(await roundTrip({ x })).toEqual({ x })
    expect(sent[0].event.data).not.toEqual({ x })
    expect(sent[0].headers.ce_sealedfields).toContain('"/x')
  },
)

test('where nothing can stand in, nothing is sent', async () => {
  const schema = object({ x: { type: 'array', items: { type: 'integer' }, uniqueItems: true } })
  await expect(
    endsOf(contractFor('json-schema', [schema], { encryptedFields: ['x'] }), { keys }).publish({ x: [1, 2] }),
  ).rejects.toThrow('neither ciphertext nor a stand-in for "x"')
})

describe('a sealed value', () => {
  const contract = contractFor('json-schema', [object({ a: { type: 'string' }, b: { type: 'string' } })], {
    encryptedFields: ['a', 'b'],
  })
  const { publish, consumer } = endsOf(contract, { keys }, { keys })

  test('opens with any AES-GCM, by its documented layout', async () => {
    const sealed = Buffer.from((await publish({ a: 'é' })).event.data.a, 'base64')
    expect(sealed.toString('utf8', 7, 7 + sealed[6])).toBe('2026')
    const key = await webcrypto.subtle.importKey('raw', current.secret, 'AES-GCM', false, ['decrypt'])
    const parameters = { name: 'AES-GCM', iv: sealed.subarray(11, 23), additionalData: Buffer.from(`["${TYPE}","a"]`) }
    expect(Buffer.from(await webcrypto.subtle.decrypt(parameters, key, sealed.subarray(23))).toString()).toBe('sé')
  })

  test('does not open once it is moved, cut or altered', async () => {
    const { a } = (await publish({ a: 'secret' })).event.data
    for (const data of [
      { b: a },
      { a: a.slice(0, -8) },
      { a: `${a.slice(0, 32)}AAAA${a.slice(36)}` },
      { a: 'evseal01' },
    ])
      expect(await consumer.handle({ value: JSON.stringify(data) }, () => {})).toMatchObject({
        failureClass: 'deserialization',
        error: { message: expect.stringMatching(/"[ab]" cannot be read/) },
      })
  })

  test('still opens after its field is no longer listed, and text that only looks sealed is left alone', async () => {
    const later = createConsumer({ contract: { ...contract, encryptedFields: [] }, keys })
    const { a } = (await publish({ a: 'secret' })).event.data
    expect((await later.read({ value: JSON.stringify({ a, b: 'evseal01' }) })).data).toEqual({
      a: 'secret',
      b: 'evseal01',
    })
  })
})

test.each([
  [[{ id: 'a', secret: 'a password of 32 characters ....' }]],
  [[{ id: 'a', secret: randomBytes(5) }]],
  [[old, old]],
])('bad keys are refused at once', (given) => {
  expect(() => endsOf(contractFor('avro', []), { keys: given })).toThrow(TypeError)
})

describe('an earlier version is held to the protection of today', () => {
  const person = (name, field) => ({ name, type: record([{ type: 'string', ...field }], 'Person') })
  const before = record([person('buyer', { name: 'mail' })])
  const renamed = record([{ ...person('customer', { name: 'email', aliases: ['mail'] }), aliases: ['buyer'] }])
  const proto = (outer, inner) =>
    `syntax = "proto3"; message Order { Person ${outer} = 1; message Person { string ${inner} = 1; } }`

  test.each([
    ['a tagged field was renamed', 'avro', [before, renamed], { tags }],
    ['a listed field was renamed', 'avro', [before, renamed], { encryptedFields: ['customer.email'] }],
    ['its number stayed', 'protobuf', [proto('buyer', 'mail'), proto('customer', 'email')], { tags }],
    [
      'the text gained a tag',
      'avro',
      [before, record([person('buyer', { name: 'mail', 'confluent:tags': ['PII'] })])],
      {},
    ],
  ])('where %s', async (_, format, versions, terms) => {
    const { publish, consumer } = endsOf(contractFor(format, versions, terms), { keys }, { keys })
    const sent = await publish({ buyer: { mail: 'ada@example.com' } }, { version: 1 })
    expect(wire(sent)).not.toContain('ada@')
    expect(JSON.stringify((await consumer.read(sent)).data)).toContain('ada@example.com')
  })
})
