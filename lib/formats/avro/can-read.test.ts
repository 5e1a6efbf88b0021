import { describe, expect, test } from 'vitest'
import { compareSchemas } from '../compare'
import { applyEdits } from '../text-lines'
import { avscRead } from './testing/avsc-oracle'

const record = (fields, name = 'Order') => ({ type: 'record', name, namespace: 'shop', fields })
const text = (schema) => JSON.stringify(schema, null, 2)
const id = { name: 'order_id', type: 'string' }
const order = (...fields) => text(record([id, ...fields]))
const typed = (type, more = {}) => order({ name: 'value', type, ...more })
const compare = (old, next, more = {}) => compareSchemas({ format: 'avro', old, new: next, ...more })
const status = (symbols, more = {}) => ({ type: 'enum', name: 'Status', symbols, ...more })
const logical = (type, logicalType, more = {}) => ({ type, logicalType, ...more })
const decimal = (precision, scale) => logical('bytes', 'decimal', { precision, scale })
const optional = (name) => ({ name, type: ['null', 'string'], default: null })

function expectFixesToPass(old, next, { quickFixes = [] }, more = {}) {
  for (const { title, edits } of quickFixes) expect(compare(old, applyEdits(next, edits), more).safe, title).toBe(true)
}

test('a new field with no default gets a marker, a witness and quick fixes that keep the layout', () => {
  const [old, next] = [order(), order({ name: 'currency', type: 'string' })]
  const { verdict, findings } = compare(old, next)
  expect(verdict).toBe('incompatible')
  expect(findings).toMatchObject([
    {
      rule: 'evolution/compatible',
      message:
        'The new field "currency" has no default, so the new schema cannot read events written with the old schema.',
      field: 'currency',
      pointer: '/fields/1',
      line: 10,
      column: 5,
      endLine: 13,
      witness: { value: { order_id: 'A-1' } },
    },
  ])
  expect(applyEdits(next, findings[0].quickFixes[0].edits)).toBe(
    order({ name: 'currency', type: 'string', default: '' }),
  )
  expect(findings[0].quickFixes).toHaveLength(2)
  expectFixesToPass(old, next, findings[0])
})

describe('breaks', () => {
  test.each([
    ['a narrowed number', typed('long'), typed('int'), { value: 1 }, 1],
    ['null no longer allowed', typed(['null', 'string']), typed('string'), { value: null }, 1],
    ['a lost branch', typed(['int', 'string']), typed(['int', 'boolean']), { value: { string: 'value' } }, 1],
    ['a lost symbol', typed(status(['NEW', 'PAID'])), typed(status(['NEW'])), { value: 'PAID' }, 2],
    [
      'another item type',
      typed({ type: 'array', items: 'string' }),
      typed({ type: 'array', items: 'int' }),
      { value: ['value'] },
      1,
    ],
    [
      'another size',
      typed({ type: 'fixed', name: 'F', size: 2 }),
      typed({ type: 'fixed', name: 'F', size: 4 }),
      { value: '01' },
      1,
    ],
    ['a renamed record', typed(record([], 'A')), typed(record([], 'B')), { value: {} }, 1],
    ['a renamed field', order({ name: 'qty', type: 'int' }), order({ name: 'count', type: 'int' }), { qty: 2 }, 1],
    [
      'an alias of another field',
      order(optional('a'), optional('b')),
      order({ ...optional('b'), aliases: ['a'] }),
      { a: null, b: null },
      0,
    ],
  ])('%s', (_, old, next, members, fixes) => {
    const { verdict, findings } = compare(old, next)
    expect(verdict).toBe('incompatible')
    expect(findings.map(({ witness }) => witness)).toEqual([{ value: { order_id: 'A-1', ...members } }])
    expect(avscRead(next, old, findings[0].witness.value)).toBe('refused')
    expect(findings[0].quickFixes ?? []).toHaveLength(fixes)
    expectFixesToPass(old, next, findings[0])
  })

  test('all are reported, each on its shortest path', () => {
    const lines = (...fields) => ({ name: 'lines', type: { type: 'array', items: ['null', record(fields, 'Line')] } })
    const old = order(lines({ name: 'sku', type: 'string' }), { name: 'total', type: 'double' })
    const next = order(lines({ name: 'sku', type: 'long' }, { name: 'tax', type: 'int' }), {
      name: 'total',
      type: 'int',
    })
    const { findings } = compare(old, next)
    expect(findings.map(({ field }) => field)).toEqual(['lines.sku', 'lines.tax', 'total'])
    expect(findings[0].witness.value).toEqual({
      order_id: 'A-1',
      lines: [{ 'shop.Line': { sku: 'A-1' } }],
      total: 12.5,
    })
  })

  test('a removed field with no default breaks only old readers', () => {
    const [old, next] = [order({ name: 'total', type: 'long' }), order()]
    expect(compare(old, next).safe).toBe(true)
    const { findings } = compare(old, next, { level: 'FULL' })
    expect(findings).toMatchObject([{ field: 'total', pointer: '', quickFixes: [{ title: 'Put "total" back' }] }])
    expectFixesToPass(old, next, findings[0], { level: 'FULL' })
  })

  test('one inside a reference is shown on the field that leads to it', () => {
    const money = (type) => ({ 'shop.Money': text(record([{ name: 'amount', type }], 'Money')) })
    const schema = order({ name: 'total', type: 'Money' })
    const { findings } = compare(schema, schema, { oldReferences: money('long'), newReferences: money('int') })
    expect(findings).toMatchObject([{ field: 'total.amount', pointer: '/fields/1', line: 10 }])
    expect(findings[0].message).toMatch(/See shop.Money, line 6.$/)
  })
})

describe('changes that decode and still do harm', () => {
  const millis = logical('long', 'timestamp-millis')
  test.each([
    [
      'a rename',
      order(optional('email')),
      order(optional('mail')),
      { email: { string: 'ada@example.com' } },
      { mail: null },
    ],
    [
      'milliseconds to microseconds',
      typed(millis),
      typed(logical('long', 'timestamp-micros')),
      { value: 1773480600000 },
      { value: '1970-01-21T12:38:00.600Z' },
    ],
    ['a date to an integer', typed(logical('int', 'date')), typed('int'), { value: 20526 }, { value: 20526 }],
    ['a scale', typed(decimal(10, 2)), typed(decimal(10, 3)), { value: '\x04\xe2' }, { value: '1.250' }],
    ['a precision', typed(decimal(4, 2)), typed(decimal(3, 2)), { value: '\x27\x0f' }, { value: '99.99' }],
    ['a unit', typed('double', { unit: 'm' }), typed('double', { unit: 'ft' }), { value: 1.5 }, { value: '1.5 ft' }],
    ['long to float', typed('long'), typed('float'), { value: 16777217 }, { value: 16777216 }],
    [
      'long to double',
      typed('long'),
      typed('double'),
      { value: 1234567890123456800 },
      { value: '1234567890123456768' },
    ],
    ['bytes to string', typed('bytes'), typed('string'), { value: '\xff' }, { value: '\uFFFD' }],
    ['a default', typed('string', { default: 'EUR' }), typed('string', { default: 'USD' }), {}, { value: 'USD' }],
  ])('%s', (_, old, next, written, read) => {
    const { verdict, safe, findings } = compare(old, next)
    expect({ verdict, safe }).toEqual({ verdict: 'compatible', safe: false })
    expect(findings.map(({ rule, witness }) => ({ rule, witness }))).toEqual([
      {
        rule: 'evolution/meaning',
        witness: { value: { order_id: 'A-1', ...written }, read: { order_id: 'A-1', ...read } },
      },
    ])
    expect(avscRead(next, old, findings[0].witness.value)).not.toBe('refused')
    expectFixesToPass(old, next, findings[0])
  })

  test('an alias does not help old readers', () => {
    const [old, next] = [
      order(optional('email')),
      order(optional('note'), { ...optional('contact'), aliases: ['email'] }),
    ]
    expect(compare(old, next).safe).toBe(true)
    expect(compare(old, next, { level: 'FORWARD' }).findings).toMatchObject([
      { rule: 'evolution/meaning', field: 'contact' },
    ])
  })

  test.each([
    ['int to long', typed('int'), typed('long')],
    ['int to double', typed('int'), typed('double')],
    ['string to bytes', typed('string'), typed('bytes')],
    ['a UUID to a string', typed(logical('string', 'uuid')), typed('string')],
    ['a union that could promote, but need not', typed('long'), typed(['float', 'long'])],
    ['a unit written down for the first time', typed('double'), typed('double', { unit: 'm' })],
    [
      'an unrelated removal and addition',
      order(optional('fax'), optional('city')),
      order(optional('city'), optional('note')),
    ],
    ['another namespace', order(), text({ ...record([id]), namespace: 'sales' })],
  ])('%s is safe', (_, old, next) =>
    expect(compare(old, next)).toEqual({ verdict: 'compatible', safe: true, findings: [] }),
  )

  test("a symbol that falls to the enum's default is a warning", () => {
    const result = compare(typed(status(['NEW', 'PAID'])), typed(status(['NEW'], { default: 'NEW' })))
    expect(result).toMatchObject({ safe: true, findings: [{ severity: 'warning' }] })
  })
})

describe('large schemas', () => {
  test('shared types that would expand to 2^60 fields', () => {
    const doubling = (leaf) => {
      let type = record([{ name: 'leaf', type: leaf }], 'T0')
      for (let level = 1; level <= 60; level++) {
        type = record(
          [
            { name: 'a', type },
            { name: 'b', type: `T${level - 1}` },
          ],
          `T${level}`,
        )
      }
      return JSON.stringify(type)
    }
    expect(compare(doubling('int'), doubling('long')).safe).toBe(true)
    expect(compare(doubling('long'), doubling('int'))).toMatchObject({
      verdict: 'incompatible',
      findings: { length: 1 },
    })
  })

  test('two unions of 10,000 records in other namespaces', () => {
    const union = (namespace) => Array.from({ length: 10_000 }, (_, n) => ({ ...record([id], `R${n}`), namespace }))
    expect(compare(JSON.stringify(union('a')), JSON.stringify(union('b').reverse())).safe).toBe(true)
  })

  test('5,000 breaks are cut off, and the findings say so', () => {
    const wide = (type) => JSON.stringify(record(Array.from({ length: 5000 }, (_, n) => ({ name: `f${n}`, type }))))
    const { findings } = compare(wide('string'), wide('int'))
    expect(findings).toHaveLength(1001)
    expect(findings.at(-1).severity).toBe('info')
  })
})

describe('meaning that is not in a logical type', () => {
  const connect = (type, name, parameters) => ({ type, 'connect.name': name, 'connect.parameters': parameters })
  const debezium = (name) => typed(connect('long', `io.debezium.time.${name}`))
  const connectDecimal = (scale) => typed(connect('bytes', 'org.apache.kafka.connect.data.Decimal', { scale }))
  const weights = (unit) => typed({ type: 'array', items: { type: 'double', unit } })
  const price = (currency) => typed('long', { unit: 'cents', currency })
  const timeout = (name, more) => order({ name, type: 'long', default: 0, ...more })
  const state = (symbol) => typed(status(['UNKNOWN', symbol], { default: 'UNKNOWN' }))
  const limits = (value, ...fields) =>
    typed(record([{ name: 'low', type: 'int' }, ...fields], 'Limits'), { default: value })
  const high = { name: 'high', type: 'int', default: 9 }

  test.each([
    [debezium('Timestamp'), debezium('MicroTimestamp'), 'becomes "1970-01-21T12:38:00.600Z"'],
    [connectDecimal('2'), connectDecimal('4'), '"12.50" becomes "0.1250"'],
    [weights('kg'), weights('lb'), 'from kg to lb'],
    [price('EUR'), price('USD'), 'from EUR to USD'],
    [timeout('timeout_ms'), timeout('timeoutSeconds', { aliases: ['timeout_ms'] }), 'from milliseconds to seconds'],
    [state('CANCELED'), state('CANCELLED'), 'seems to spell CANCELLED'],
    [limits({ low: 1 }), limits({ low: 1, high: 5 }, high), 'The default of "value" changes'],
  ])('is harmed %#', (old, next, words) => {
    expect(compare(old, next)).toMatchObject({
      verdict: 'compatible',
      findings: [{ rule: 'evolution/meaning', message: expect.stringContaining(words), witness: { read: {} } }],
    })
  })

  test.each([
    [debezium('MicroTimestamp'), typed(logical('long', 'timestamp-micros'))],
    [typed('long', { currency: 'EUR' }), price('EUR')],
    [timeout('timeout_ms'), timeout('timeoutMillis', { aliases: ['timeout_ms'] })],
    [state('PAID'), state('SHIPPED')],
    [state('VERSION_1'), state('VERSION_2')],
    [limits({ low: 1 }), limits({ low: 1, high: 9 }, high)],
  ])('is kept %#', (old, next) => expect(compare(old, next).safe).toBe(true))

  test('no alias is offered for a name that states another unit', () => {
    const [finding] = compare(timeout('timeout_ms'), timeout('timeout_seconds')).findings
    expect(finding.quickFixes.map(({ title }) => title)).toEqual(['Name it "timeout_ms" again'])
  })
})
