import { describe, expect, test } from 'vitest'
import { LIMITS } from '@/lib/model/limits'
import { inspectSchema } from '../inspect'

const inspect = (schema, references?) =>
  inspectSchema({ format: 'avro', text: typeof schema === 'string' ? schema : JSON.stringify(schema), references })
const record = (...fields) => ({ type: 'record', name: 'R', fields })
const typed = (type, more = {}) => record({ name: 'a', type, ...more })

describe('validity', () => {
  test.each([
    [typed('strnig'), '/fields/0/type', /"strnig" is not defined.*Write "string"/, false],
    [typed('array', { items: 'int' }), '/fields/0/type', /by itself is not a type/, false],
    [typed([null, 'int']), '/fields/0/type/0', /"null" in quotes/, false],
    [typed(['int', ['null']]), '/fields/0/type/1', /another union/, false],
    [typed(['int', { type: 'int', logicalType: 'date' }]), '/fields/0/type/1', /int twice/, false],
    [typed({ type: 'array' }), '/fields/0/type/items', /"items" is missing/, false],
    [typed({ type: 'fixed', name: 'F', size: -1 }), '/fields/0/type/size', /whole number/, false],
    [typed({ type: 'enum', name: 'E', symbols: ['A', 'A'] }), '/fields/0/type/symbols/1', /twice/, false],
    [typed({ type: 'enum', name: 'R', symbols: [] }), '/fields/0/type/name', /defined twice/, false],
    [typed({ type: 'enum', name: 'int', symbols: [] }), '/fields/0/type/name', /primitive/, false],
    [record({ name: 'a', type: 'int' }, { name: 'a', type: 'int' }), '/fields/1/name', /two fields/, false],
    [record({ name: 'a' }), '/fields/0/type', /"type" is missing/, false],
    [{ type: 'record', fields: [] }, '/name', /needs a "name"/, false],
    [{ type: 'record', name: 'R' }, '/fields', /needs "fields"/, false],
    [{ ...record(), namespace: 'a-b' }, '/namespace', /not a valid namespace/, true],
    [record({ name: 'a-b', type: 'int' }), '/fields/0/name', /not a valid name/, true],
    [typed({ type: 'enum', name: 'E', symbols: ['1'] }), '/fields/0/type/symbols/0', /not a valid symbol/, true],
    [typed({ type: 'enum', name: 'E', symbols: ['A'], default: 'B' }), '/fields/0/type/default', /not one of/, true],
    [typed('int', { order: 'up' }), '/fields/0/order', /ascending/, true],
    [typed('int', { aliases: 'b' }), '/fields/0/aliases', /array/, true],
    [typed('string', { default: null }), '/fields/0/default', /not a valid string/, true],
    [typed('int', { default: 2 ** 31 }), '/fields/0/default', /not a valid int/, true],
    [typed({ ...typed('int'), name: 'Inner' }, { default: {} }), '/fields/0/default', /not a valid Inner/, true],
  ])('%j', (schema, pointer, message, isUsable) => {
    const { findings, usable } = inspect(schema)
    expect(findings).toMatchObject([{ rule: 'schema/valid', severity: 'error', pointer, line: 1 }])
    expect(`${findings[0].message} ${findings[0].fix}`).toMatch(message)
    expect(usable).toBe(isUsable)
  })

  test.each([
    [typed(['string', 'null'], { default: null }), /before 1.12/],
    [typed({ type: 'string', logicalType: 'timestamp-millis' }), /applies to long/],
    [typed({ type: 'fixed', name: 'F', size: 2, logicalType: 'decimal', precision: 5 }), /hold 4 digits/],
    [typed('long', { logicalType: 'timestamp-millis' }), /on a field/],
  ])('%j is a warning', (schema, message) => {
    expect(inspect(schema).findings).toMatchObject([{ severity: 'warning', message: expect.stringMatching(message) }])
  })

  test('the digits of a long default count', () => {
    const withDefault = (digits) => inspect(JSON.stringify(typed('long', { default: 0 })).replace(':0', `:${digits}`))
    expect(withDefault('9223372036854775807').findings).toEqual([])
    expect(withDefault('9223372036854775808').findings).toHaveLength(1)
  })

  test('a reference is found under any name, and its flaws are named with their line', () => {
    const money = '{"type": "fixed", "name": "shop.Money",\n"size": 8}'
    expect(inspect(typed('shop.Money'), { 'money.avsc': money }).findings).toEqual([])
    expect(inspect(typed('shop.Money'), { 'shop.Money': money.replace('8', '"8"') }).findings[0].message).toMatch(
      /^In shop.Money, line 2: /,
    )
  })

  test('a long chain of references is refused', () => {
    const link = (n) => [`T${n}`, JSON.stringify({ ...typed(`T${n + 1}`), name: `T${n}` })]
    const references = Object.fromEntries(Array.from({ length: 5000 }, (_, n) => link(n)))
    expect(inspect(typed('T0'), references).findings[0].message).toMatch(/Nesting is limited/)
  })
})

const order = inspect({
  ...record(
    { name: 'order_id', type: 'string', doc: 'The key.' },
    { name: 'placed_at', type: { type: 'long', logicalType: 'timestamp-millis' } },
    { name: 'weight', type: ['null', { type: 'double', unit: 'kg' }], default: null },
    {
      name: 'buyers',
      type: {
        type: 'array',
        items: { ...record({ name: 'email', type: 'string', 'confluent:tags': ['PII'] }), name: 'Buyer' },
      },
    },
    { name: '__proto__', type: ['null', 'R'], default: null, tags: ['Security'] },
  ),
  doc: 'An order.',
})

test('fields', () => {
  expect(order.description).toBe('An order.')
  expect(order.fields).toMatchObject([
    { path: 'order_id', type: 'string', required: true, description: 'The key.' },
    { path: 'placed_at', type: 'timestamp-millis' },
    { path: 'weight', type: 'double', unit: 'kg', nullable: true, required: false, default: null },
    { path: 'buyers', type: 'array<Buyer>' },
    { path: 'buyers.email', depth: 1, tags: ['pii'], pointer: '/fields/3/type/items/fields/0' },
    { path: '__proto__', type: 'R', tags: ['security'] },
  ])
})

test('fields and examples stay bounded where shared types multiply', () => {
  let type = { ...typed('int'), name: 'T0' }
  for (let level = 1; level <= 40; level++) {
    type = { ...record({ name: 'a', type }, { name: 'b', type: `T${level - 1}` }), name: `T${level}` }
  }
  expect(inspect(type).fields).toHaveLength(LIMITS.fields)
  expect(inspect(type).example()).toBeUndefined()
})

test('an example is believable', () => {
  expect(JSON.stringify(order.example())).toBe(
    '{"order_id":"A-1","placed_at":1773480600000,"weight":{"double":1.5},"buyers":[{"email":"ada@example.com"}],"__proto__":null}',
  )
})

test('a payload may mark its unions or not, and each fault has its place', () => {
  const payload = { order_id: 'A-1', placed_at: 1, buyers: [] }
  for (const weight of [null, 2, { double: 2 }]) expect(order.validate({ ...payload, weight })).toEqual([])
  expect(order.validate({ placed_at: 1.5, weight: { double: 'x' }, buyers: [{ mail: 'a' }] })).toEqual([
    { pointer: '/placed_at', message: 'Expected timestamp-millis (long), but found 1.5.' },
    { pointer: '/weight/double', message: 'Expected double, but found "x".' },
    { pointer: '/buyers/0/mail', message: '"mail" is not a field of Buyer.' },
    { pointer: '/buyers/0/email', message: 'The field "email" is missing, and has no default.' },
    { pointer: '/order_id', message: 'The field "order_id" is missing, and has no default.' },
  ])
})

test('unmarked unions inside unions are not tried an exponential number of times', () => {
  const schema = inspect(typed(['null', 'R', { ...typed(['null', 'R', 'S']), name: 'S' }]))
  let payload = { a: 1 }
  for (let depth = 0; depth < 150; depth++) payload = { a: payload }
  expect(schema.validate(payload)).toHaveLength(1)
})
