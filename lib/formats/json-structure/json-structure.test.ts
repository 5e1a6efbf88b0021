import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { inspectSchema } from '../inspect'
import { compare as compareAs, gist, object, workingFixes } from '../json-shapes/testing/changes'
import { PRIMITIVES } from './primitives'

const document = (body) => ({
  $schema: 'https://json-structure.org/meta/validation/v0/#',
  $id: 'urn:example:event',
  name: 'Event',
  ...body,
})
const read = (body, options = {}) =>
  inspectSchema({ format: 'json-structure', text: JSON.stringify(document(body), null, 2), ...options })
const compare = (old, next, options) => compareAs('json-structure', document(old), document(next), options)
const typed = (type, rest) => ({ type, ...rest })
const text = typed('string')
const ref = (name) => ({ $ref: `#/definitions/${name}` })
const field = (type, rest) => object({ value: typed(type, rest) })
const point = (...tuple) =>
  field('tuple', { properties: Object.fromEntries(tuple.map((name) => [name, typed('double')])), tuple })
const choice = (names, rest) => ({
  ...field('choice', { choices: Object.fromEntries(names.map((name) => [name, typed(ref(name))])), ...rest }),
  definitions: {
    card: object({ last4: text }, ['last4'], { additionalProperties: false }),
    iban: object({ iban: text }),
  },
})
const union = (...names) => ({
  ...field(names.map(ref)),
  definitions: { Person: object({ name: text }), Firm: object({ name: text }) },
})
const extending = (id) => ({
  ...object({ total: typed('double') }),
  $extends: '#/definitions/Base',
  definitions: { Base: object({ id: typed(id) }, ['id'], { abstract: true }) },
})
const BREAK = ['compatible value']
const MISREAD = ['meaning value']

describe('JSON Structure changes', () => {
  it.each([
    ['int16', 'int32', []],
    ['int32', 'int16', BREAK],
    ['int32', 'uint32', BREAK],
    ['int32', 'integer', []],
    ['int32', 'int64', BREAK],
    ['int32', 'double', []],
    ['int32', 'float', MISREAD],
    ['int16', 'float', []],
    ['float', 'double', []],
    ['double', 'float', BREAK],
    ['double', 'decimal', BREAK],
    ['int64', 'int128', []],
    ['uint64', 'int128', []],
    ['uint64', 'int64', BREAK],
    ['int64', 'uint64', BREAK],
    ['int64', 'decimal', []],
    ['decimal', 'int64', BREAK],
    ['string', 'int64', BREAK],
    ['uuid', 'string', []],
    ['string', 'uuid', BREAK],
    ['date', 'datetime', BREAK],
    ['binary', 'string', MISREAD],
    ['string', 'any', []],
    ['string', ['int32', 'string', 'null'], []],
    [['int32', 'string'], 'string', BREAK],
    [['int32', 'string'], ['string', 'int32'], []],
    [['uuid', 'string'], ['string', 'uuid'], MISREAD],
  ])('from %s to %s', (from, to, expected) => {
    expect(gist(compare(field(from), field(to)))).toEqual(expected)
  })

  it.each([
    ['turns a set into an array', field('set', { items: text }), field('array', { items: text }), []],
    ['turns an array into a set', field('array', { items: text }), field('set', { items: text }), BREAK],
    ['narrows the values of a map', field('map', { values: text }), field('map', { values: typed('uri') }), BREAK],
    [
      'lowers a maximum in a string',
      field('int64', { maximum: '9007199254740993' }),
      field('int64', { maximum: '9007199254740992' }),
      BREAK,
    ],
    [
      'raises a minimum of a decimal',
      field('decimal', { minimum: '0' }),
      field('decimal', { exclusiveMinimum: '0' }),
      BREAK,
    ],
    [
      'lowers a minimum of a decimal',
      field('decimal', { minimum: '0.5' }),
      field('decimal', { exclusiveMinimum: '0' }),
      [],
    ],
    [
      'changes an encoding',
      field('binary'),
      field('binary', { contentEncoding: 'base16' }),
      ['compatible value', 'meaning value'],
    ],
    [
      'respells a value',
      field('string', { enum: ['A'] }),
      field('string', { enum: ['A'], altenums: { json: { A: 'a' } } }),
      BREAK,
    ],
    ['lengthens a tuple', point('x', 'y'), point('x', 'y', 'z'), BREAK],
    ['renames the elements of a tuple', point('x', 'y'), point('east', 'north'), []],
    ['adds a choice', choice(['card']), choice(['card', 'iban']), []],
    ['removes a choice', choice(['card', 'iban']), choice(['card']), BREAK],
    [
      'adds an inline choice',
      choice(['card'], { selector: 'kind' }),
      choice(['card', 'iban'], { selector: 'kind' }),
      [],
    ],
    [
      'removes an inline choice',
      choice(['card', 'iban'], { selector: 'kind' }),
      choice(['iban'], { selector: 'kind' }),
      BREAK,
    ],
    [
      'changes a selector',
      choice(['iban'], { selector: 'kind' }),
      choice(['iban'], { selector: 'method' }),
      ['compatible value.method'],
    ],
    ['reorders overlapping members', union('Person', 'Firm'), union('Firm', 'Person'), MISREAD],
    ['narrows a base', extending('string'), extending('uuid'), ['compatible id']],
    [
      'flattens a base',
      extending('uuid'),
      object({ id: typed('uuid'), total: typed('double') }, ['id'], { additionalProperties: false }),
      [],
    ],
    [
      'renames a field and keeps its wire name',
      object({ zip: text }),
      object({ postcode: { ...text, altnames: { json: 'zip' } } }),
      [],
    ],
    [
      'changes a wire name',
      object({ zip: text }),
      object({ zip: { ...text, altnames: { json: 'ZIP' } } }),
      ['meaning ZIP'],
    ],
    ['changes a currency', field('decimal', { currency: 'EUR' }), field('decimal', { currency: 'USD' }), MISREAD],
    [
      'changes the unit of items',
      field('array', { items: typed('double', { unit: 'm' }) }),
      field('array', { items: typed('double', { unit: 'ft' }) }),
      MISREAD,
    ],
    ['names a unit', field('double'), field('double', { unit: 'm' }), []],
    ['raises a scale', field('decimal', { scale: 2 }), field('decimal', { scale: 4 }), []],
    [
      'lowers a precision',
      field('decimal', { precision: 10, scale: 2 }),
      field('decimal', { precision: 5, scale: 2 }),
      MISREAD,
    ],
  ])('%s', (_, old, next, expected) => {
    expect(gist(compare(old, next))).toEqual(expected)
  })

  it.each([
    [field(['double', 'null'], { unit: 'm' }), field(['double', 'null'], { unit: 'ft' }), 1, '1 ft'],
    [point('latitude', 'longitude'), point('longitude', 'latitude'), [52, 13], { longitude: 52, latitude: 13 }],
    [field('decimal', { scale: 4 }), field('decimal', { scale: 2 }), '1.111', '1.11'],
    [field('int32'), field('float'), 16777217, 16777216],
  ])('shows what was written and what is read (%#)', (old, next, written, taken) => {
    expect(compare(old, next).findings.map(({ witness }) => witness)).toEqual([
      { value: { value: written }, read: { value: taken } },
    ])
  })

  it.each([
    [object({ zip: text }), object({ postcode: text }), ['Keep "zip" as the name on the wire']],
    [object({ zip: text }, ['zip']), object({ postcode: text }, ['postcode']), ['Keep "zip" as the name on the wire']],
    [field(['double', 'null']), field('double'), ['Make "value" nullable']],
  ])('offers quick fixes that work (%#)', (old, next, titles) => {
    expect(workingFixes('json-structure', document(old), document(next))).toEqual(titles)
  })

  it('never passes a change of type that a payload refutes', () => {
    const names = [...PRIMITIVES.keys()]
    const edges = [7n, 8n, 15n, 16n, 31n, 32n, 63n, 64n, 127n, 128n].flatMap((bits) => [
      2n ** bits - 1n,
      2n ** bits,
      -(2n ** bits),
    ])
    const values = [
      ...edges.map(Number),
      ...edges.map(String),
      '-0',
      '',
      0.5,
      1e39,
      ...names.map((name) => read(field(name)).example().value),
    ]
    const types = fc.uniqueArray(fc.constantFrom(...names), { minLength: 1, maxLength: 3 })
    const property = fc.property(types, types, (from, to) => {
      const [writer, reader, { verdict }] = [read(field(from)), read(field(to)), compare(field(from), field(to))]
      const isRefuted = values.some(
        (value) => writer.validate({ value }).length === 0 && reader.validate({ value }).length > 0,
      )
      expect(verdict).not.toBe('unknown')
      if (isRefuted) expect(verdict).toBe('incompatible')
    })
    fc.assert(property, { seed: 11, numRuns: 400 })
  })
})

describe('reading JSON Structure', () => {
  const common = JSON.stringify({
    ...document(object({ amount: typed(ref('Amount')) })),
    $id: 'https://example.com/money',
    name: 'Money',
    definitions: { Amount: typed('decimal') },
  })
  const importing = (Common) => ({ ...object({ price: typed(ref('Common/Money')) }), definitions: { Common } })

  it('imports a document into a namespace, where local types shadow its own', () => {
    const options = { references: { 'money.struct.json': common } }
    expect(read(importing({ $import: 'https://example.com/money' }), options).fields).toMatchObject([
      { path: 'price' },
      { path: 'price.amount', type: 'decimal', reference: 'money.struct.json', pointer: '/properties/amount' },
    ])
    expect(
      read(importing({ $import: 'https://example.com/money', Amount: typed('int32') }), options).fields[1].type,
    ).toBe('int32')
    expect(read(importing({ $importdefs: 'https://example.com/money' }), options).usable).toBe(false)
  })

  it('applies the add-ins that a payload uses', () => {
    const offering = (type) => ({
      $root: '#/definitions/Order',
      $offers: { Gift: '#/definitions/Gift' },
      definitions: {
        Order: object({ id: text }),
        Gift: object({ note: typed(type) }, ['note'], { abstract: true, $extends: '#/definitions/Order' }),
      },
    })
    const schema = read(offering('string'))
    expect(
      [{ $uses: ['Gift'], note: 'Enjoy' }, { $uses: ['Gift'] }, { note: 'Enjoy' }].map(
        (payload) => schema.validate(payload).length,
      ),
    ).toEqual([0, 1, 1])
    expect(compare(offering('string'), offering('uuid')).findings).toMatchObject([
      { field: 'note', witness: { value: { $uses: ['Gift'] } } },
    ])
  })

  it('lists fields by their names on the wire', () => {
    const body = object(
      {
        wind_speed: typed(['null', 'float'], { unit: 'm/s', altnames: { json: 'wind-speed' }, tags: ['PII'] }),
        at: point('x', 'y').properties.value,
      },
      ['wind_speed'],
    )
    expect(read(body).fields).toMatchObject([
      {
        path: 'wind-speed',
        aliases: ['wind_speed'],
        type: 'float',
        required: true,
        nullable: true,
        unit: 'm/s',
        tags: ['pii'],
      },
      { path: 'at', type: 'tuple' },
      { path: 'at.x', required: true },
      { path: 'at.y' },
    ])
  })

  it.each([
    [typed('date'), '2024-02-29', '2100-02-29'],
    [typed('int64'), '9223372036854775807', '9223372036854775808'],
    [typed('string', { pattern: '[A-Z]+' }), 'AB', 'ABc'],
    [typed('string', { format: 'ipv4' }), '192.0.2.1', '192.0.2.256'],
    [typed(['string', 'null'], { enum: ['a'] }), null, 'b'],
    [typed('map', { values: typed('int32'), has: typed('int32', { minimum: 9 }) }), { a: 1, b: 9 }, { a: 1 }],
    [object({ a: text, b: text }, [['a'], ['b']]), { a: '' }, { a: '', b: '' }],
    [object({ a: text, b: text }, [], { if: { required: ['a'] }, then: { required: ['b'] } }), { b: '' }, { a: '' }],
    [{ oneOf: [typed('int8'), typed('uint8')] }, -1, 1],
    [choice(['card'], { selector: 'kind' }), { value: { kind: 'card', last4: '1' } }, { value: { kind: 'card' } }],
  ])('validates payloads (%#)', (body, valid, invalid) => {
    expect([read(body).validate(valid).length, read(body).validate(invalid).length]).toEqual([0, 1])
  })

  it.each([
    [field('long'), 8, '"long" is not a JSON Structure type.'],
    [field('array'), 7, 'The type array needs "items".'],
    [field(ref('Gone')), 8, 'The reference "#/definitions/Gone" leads to no type.'],
    [
      { $root: '#/definitions/A', definitions: { A: { type: 'object', $extends: '#/definitions/A' } } },
      9,
      'This type extends itself.',
    ],
    [
      { type: 'any', definitions: { A: { $import: 'https://example.com/gone' } } },
      8,
      'The import "https://example.com/gone" leads nowhere.',
    ],
  ])('names the line and the cause of an error (%#)', (body, line, message) => {
    expect(read(body).findings).toMatchObject([{ severity: 'error', line, message }])
  })
})

it.each([
  [{ contentEncoding: 'base16' }, {}, 'the encoding base16 in the old schema and base64'],
  [{}, { contentCompression: 'gzip' }, 'the compression none in the old schema and gzip'],
  [{ contentMediaType: 'image/png' }, { contentMediaType: 'image/gif' }, 'the media type image/png'],
])('binary that is accepted and decoded otherwise is harm %#', (old, next, words) => {
  expect(compare(field('binary', old), field('binary', next))).toMatchObject({
    verdict: 'compatible',
    findings: [{ rule: 'evolution/meaning', message: expect.stringContaining(words) }],
  })
})
