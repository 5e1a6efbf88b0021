import fc from 'fast-check'
import { expect, test } from 'vitest'
import { BusinessRuleViolation, DeadLetterFailure } from './index'
import { contractFor, endsOf, FORMATS, object, ORDER, ORDERS, record, TYPE } from './testing/contracts'

const contract = contractFor('avro', [ORDERS.avro])
const consuming = (changes) => ({ ...contract, consumers: [{ ...contract.consumers[0], ...changes }] })
const ignore = () => {}
const valid = await endsOf(contract).publish(ORDER)
const cut = { ...valid, value: valid.value.subarray(0, 9) }

test('a failed record goes to the dead-letter channel as it was, with why and where from', async () => {
  const { consumer, letters } = endsOf(contract)
  const headers = new Map([
    ...Object.entries(valid.headers),
    ['hop', ['a', 'b']],
    ['dlq.offset', '1'],
    ['__proto__', 'x'],
  ])
  const outcome = await consumer.handle(
    { topic: 'orders', partition: 0, offset: 7n, key: 'k', value: cut.value, headers },
    ignore,
  )
  expect(outcome).toMatchObject({ status: 'dead-lettered', failureClass: 'deserialization' })
  expect(letters).toMatchObject([{ topic: 'orders.dlq', key: Buffer.from('k'), value: cut.value }])
  expect(Object.keys(letters[0].headers)).toContain('__proto__')
  expect(letters[0].headers).toMatchObject({
    ce_type: Buffer.from(TYPE),
    hop: [Buffer.from('a'), Buffer.from('b')],
    'dlq.class': 'deserialization',
    'dlq.reason': expect.stringContaining('cannot be read with version 1 of orders-value'),
    'dlq.topic': 'orders',
    'dlq.partition': '0',
    'dlq.offset': '7',
    'dlq.service': 'invoicing',
    'dlq.group': 'g',
  })
})

test.each([
  ['deserialization', { value: 'hello' }],
  ['deserialization', { ...valid, value: Buffer.concat([valid.value, Buffer.of(0)]) }],
  ['deserialization', { ...valid, headers: { ...valid.headers, ce_id: undefined } }],
  ['deserialization', { value: '{', headers: { 'Content-Type': 'application/cloudevents+json' } }],
  ['schema-mismatch', { value: Buffer.from([0, 0, 0, 0, 99, 0]) }],
  ['schema-mismatch', { ...valid, headers: { ...valid.headers, ce_type: 'constructor' } }],
  ['schema-mismatch', { value: '{}', headers: { ...valid.headers, 'content-type': 'application/json' } }],
  ['schema-mismatch', { ...valid, value: null }],
])('classes %s (%#)', async (failureClass, given) => {
  expect(await endsOf(contract).consumer.handle(given, () => expect.unreachable())).toMatchObject({ failureClass })
})

test('a broken business rule is dead-lettered, and any other error is left to be retried', async () => {
  const { consumer, letters } = endsOf(contract)
  await expect(consumer.handle(valid, () => Promise.reject(new Error('database down')))).rejects.toThrow(
    'database down',
  )
  expect(letters).toEqual([])
  await consumer.handle(valid, () => Promise.reject(new BusinessRuleViolation('No such customer.')))
  expect(letters).toMatchObject([{ headers: { 'dlq.class': 'business-rule', 'dlq.reason': 'No such customer.' } }])
  expect(await consumer.handle(valid, ignore)).toEqual({ status: 'handled' })
})

test.each([
  ['could not be written to orders.dlq', contract, { send: () => Promise.reject(new Error('broker down')) }],
  ['was given no "send"', contract, { send: undefined }],
  ['was given no "sink"', consuming({ deadLetter: { sink: 'bucket' } }), {}],
  ['declares no dead-letter channel', consuming({ deadLetter: undefined }), {}],
  ['does not declare that class', consuming({ deadLetter: { topic: 'x', classes: ['business-rule'] } }), {}],
])('throws rather than drop a record: %s', async (message, given, options) => {
  const error = await endsOf(given, {}, options)
    .consumer.handle(cut, ignore)
    .catch((thrown) => thrown)
  expect(error).toBeInstanceOf(DeadLetterFailure)
  expect(error.message).toContain(message)
})

test('a sink gets the letter, an unused event is skipped, and an undeclared service is told so', async () => {
  const stored = []
  await endsOf(
    consuming({ deadLetter: { sink: 'bucket' } }),
    {},
    { sink: (letter) => stored.push(letter) },
  ).consumer.handle(cut, ignore)
  expect(stored).toMatchObject([{ topic: 'bucket' }])
  expect(await endsOf(consuming({ events: ['other'] })).consumer.handle(valid, () => expect.unreachable())).toEqual({
    status: 'skipped',
  })
  await expect(endsOf(contract, {}, { service: 'typo' }).consumer.handle(valid, ignore)).rejects.toThrow(
    'does not say that typo consumes orders',
  )
})

test('a bare record that fits two events is not guessed at', async () => {
  const twins = {
    ...contract,
    events: [...contract.events, { ...contract.events[0], name: 'order.paid', type: 'order.paid' }],
  }
  await expect(endsOf(twins).consumer.read({ value: valid.value })).rejects.toThrow('fits several events')
  expect((await endsOf(twins).consumer.read(valid)).type).toBe(TYPE)
})

test.each([
  [
    'avro',
    record([{ name: 'id', type: 'int' }]),
    record([
      { name: 'key', aliases: ['id'], type: 'long' },
      { name: 'note', type: 'string', default: '' },
    ]),
  ],
  [
    'protobuf',
    'syntax = "proto3"; message M { int32 id = 1; }',
    'syntax = "proto3"; message M { int32 key = 1; string note = 2; }',
  ],
])('%s written with an older version is read with the newer, in each encoding', async (format, first, second) => {
  const evolved = contractFor(format, [first, second])
  for (const wireFormat of ['prefix', 'header', 'none']) {
    const { publish, consumer } = endsOf(evolved, { wireFormat })
    expect((await consumer.read(await publish({ id: 0 }, { version: 1 }))).data).toEqual({ key: 0, note: '' })
  }
})

test('a consumer reads with the version that it declares', async () => {
  const versions = [
    record([{ name: 'id', type: 'int' }]),
    record([
      { name: 'note', type: 'string', default: '' },
      { name: 'id', type: 'int' },
    ]),
  ]
  const pinned = contractFor('avro', versions, { consumers: [{ service: 'invoicing', version: 1 }] })
  expect(await endsOf(pinned).roundTrip({ id: 1, note: 'new' })).toEqual({ id: 1 })
})

test('stored JSON that names no version may be of an older one', async () => {
  const { consumer } = endsOf(contractFor('json-schema', [object({ a: {} }), object({ b: {} })]))
  expect((await consumer.read({ value: '{"a":1}' })).data).toEqual({ a: 1 })
  await expect(consumer.read({ value: '{"c":1}' })).rejects.toThrow('/data/c')
})

test.each(FORMATS)('damaged %s is handled or dead-lettered, never lost or thrown', async (format) => {
  const { publish, consumer } = endsOf(contractFor(format, [ORDERS[format]]))
  const whole = await publish(ORDER)
  const edits = fc.array(fc.tuple(fc.nat(whole.value.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 })
  const statuses = new Set()
  for (const changes of fc.sample(edits, { seed: 2, numRuns: 300 })) {
    const value = Buffer.from(whole.value)
    for (const [at, byte] of changes) value[at] = byte
    statuses.add((await consumer.handle({ ...whole, value }, ignore)).status)
  }
  expect([...statuses].sort()).toEqual(['dead-lettered', 'handled'])
})

test('bare Avro that starts like the wire format is still read', async () => {
  const schema = record(
    [...'abcd'].map((name) => ({ name, type: ['null', 'int'], default: null })).concat({ name: 'n', type: 'int' }),
  )
  const served = contractFor('avro', [schema])
  const generated = structuredClone(served)
  Object.assign(generated.schemas[0].versions[0], { id: undefined, guid: undefined })
  // As a zigzag, -21 is 41, the schema's id.
  for (const n of [1, -21])
    expect((await endsOf(served).consumer.read(await endsOf(generated).publish({ n }))).data.n).toBe(n)
})
