import { describe, expect, it } from 'vitest'
import { LIMITS } from '@/lib/model/limits'
import { compareSchemas } from '../compare'
import { inspectSchema } from '../inspect'
import { compare, object, range } from '../json-shapes/testing/changes'
import { ajvFor } from './testing/ajv-oracle'

const read = (schema, options = {}) =>
  inspectSchema({ format: 'json-schema', text: JSON.stringify(schema, null, 2), ...options })
const text = { type: 'string' }
const ref = (name) => ({ $ref: `#/definitions/${name}` })

const order = object(
  {
    order_id: { ...text, pattern: '^ORD-\\d{4}$', description: 'The order.' },
    email: { type: ['string', 'null'], format: 'email', 'confluent:tags': ['PII'] },
    status: { enum: ['open', 'paid'], default: 'open', 'x-tags': 'Compliance', deprecated: true },
    lines: { type: 'array', items: ref('Line') },
  },
  ['order_id'],
  {
    definitions: {
      Line: object(
        { weight: { type: 'number', unit: 'kg', tags: ['security'] }, parts: { type: 'array', items: ref('Line') } },
        ['weight'],
      ),
    },
  },
)

describe('reading a JSON Schema', () => {
  it('lists its fields', () => {
    expect(read(order).fields).toMatchObject([
      { path: 'order_id', type: 'string', required: true, nullable: false, description: 'The order.', tags: [] },
      { path: 'email', type: 'string', required: false, nullable: true, tags: ['pii'] },
      { path: 'status', symbols: ['open', 'paid'], default: 'open', deprecated: true, tags: ['compliance'] },
      { path: 'lines', type: 'array<object>', pointer: '/properties/lines' },
      {
        path: 'lines.weight',
        depth: 1,
        required: true,
        unit: 'kg',
        tags: ['security'],
        pointer: '/definitions/Line/properties/weight',
      },
      { path: 'lines.parts', depth: 1 },
    ])
  })

  it('lists a field of several union members once', () => {
    const union = {
      oneOf: [
        object({ kind: { const: 'a' }, size: text }, ['kind', 'size']),
        object({ kind: { const: 'b' } }, ['kind']),
      ],
    }
    expect(read(union).fields).toMatchObject([
      { path: 'kind', required: true, symbols: ['a', 'b'] },
      { path: 'size', required: false },
    ])
  })

  it('makes a believable example', () => {
    const example = read(order).example()
    expect(example).toMatchObject({
      order_id: 'ORD-1111',
      email: 'ada@example.com',
      status: 'open',
      lines: [{ weight: 1.5 }],
    })
    expect(ajvFor(JSON.stringify(order))(example)).toBe(true)
    expect(read({ ...text, minLength: 3, maxLength: 2 }).example()).toBeUndefined()
  })

  it('names each problem of a payload', () => {
    expect(read(order).validate({ status: 'lost', lines: [{ weight: '1' }, 2] })).toEqual([
      { pointer: '/order_id', message: '"order_id" is required.' },
      { pointer: '/status', message: '"status" must be "open" or "paid".' },
      { pointer: '/lines/0/weight', message: '"weight" must be a number.' },
      { pointer: '/lines/1', message: 'Item 1 of "lines" must be an object.' },
    ])
  })

  it('holds producers to the declared properties, unless writers are open', () => {
    const payload = { order_id: 'ORD-1234', lines: [{ weight: 1, colour: 'red' }] }
    expect(
      read(order)
        .validate(payload)
        .map(({ pointer }) => pointer),
    ).toEqual(['/lines/0/colour'])
    expect(read(order, { writers: 'open' }).validate(payload)).toEqual([])
  })

  it('counts a property as declared by any subschema that applies', () => {
    const schema = read({ allOf: [object({ meta: object({ a: text }) }), object({ meta: object({ b: text }) })] })
    expect(schema.validate({ meta: { a: '', b: '' } })).toEqual([])
    expect(schema.validate({ meta: { c: '' } })).toHaveLength(1)
  })

  it('treats __proto__ and constructor as ordinary names', () => {
    const named = (type) =>
      `{"type": "object", "properties": {"__proto__": {"type": "${type}"}}, "required": ["constructor"]}`
    const { findings } = compareSchemas({ format: 'json-schema', old: named('string'), new: named('null') })
    expect(JSON.stringify(findings.map(({ witness }) => witness))).toBe(
      '[{"value":{"__proto__":"proto","constructor":"text"}}]',
    )
    expect(inspectSchema({ format: 'json-schema', text: named('string') }).validate({})).toHaveLength(1)
  })

  it.each([
    ['draft-04', { minimum: 1, exclusiveMinimum: true }, 2, 1],
    [
      'draft-04',
      { definitions: { a: { id: '#a', ...text } }, items: [{ $ref: '#a' }], additionalItems: false },
      ['a'],
      ['a', 'b'],
    ],
    [
      'draft-07',
      { definitions: { a: text }, properties: { a: { ...ref('a'), maxLength: 1 } } },
      { a: 'long' },
      { a: 1 },
    ],
    [
      '2019-09',
      { definitions: { a: text }, properties: { a: { ...ref('a'), maxLength: 1 } } },
      { a: 'a' },
      { a: 'long' },
    ],
    ['2019-09', { $recursiveAnchor: true, type: 'array', items: { $recursiveRef: '#' } }, [[[]]], [[1]]],
    [
      '2020-12',
      {
        $id: 'https://example.com/a/',
        $defs: { b: { $id: 'b', ...text } },
        items: { $ref: 'https://example.com/a/b' },
      },
      ['a'],
      [1],
    ],
    ['2020-12', { $dynamicAnchor: 'node', type: 'array', items: { $dynamicRef: '#node' } }, [[[]]], [[1]]],
    [
      '2020-12',
      { prefixItems: [text], contains: { type: 'null' }, unevaluatedItems: false },
      ['a', null],
      ['a', null, 1],
    ],
    [
      '2020-12',
      { anyOf: [{ properties: { a: text } }, { properties: { b: text } }], unevaluatedProperties: false },
      { a: '', b: '' },
      { a: '', b: 1 },
    ],
  ])('follows %s (%#)', (draft, schema, valid, invalid) => {
    const parsed = read(schema, { draft, writers: 'open' })
    expect([parsed.validate(valid).length, parsed.validate(invalid).length]).toEqual([0, 1])
  })
})

describe('bad JSON Schemas', () => {
  it.each([
    [{ properties: { a: { type: 'text' } } }, 4, '"text" is not a JSON Schema type.'],
    [{ properties: { a: 'string' } }, 3, 'A schema must be an object, true or false.'],
    [{ properties: { a: { required: true } } }, 4, '"required" must be a list of property names.'],
    [{ items: { $ref: '#/definitions/Gone' } }, 3, 'The reference "#/definitions/Gone" leads nowhere.'],
    [{ $ref: 'other.json' }, 2, 'The reference "other.json" leads nowhere.'],
    [{ pattern: '(a' }, 2, 'The pattern is not a valid ECMAScript regular expression: unterminated group.'],
    [{ minLength: -1 }, 2, '"minLength" must be a whole number, zero or more.'],
    [{ multipleOf: 0 }, 2, '"multipleOf" must be more than zero.'],
    [{ anyOf: [] }, 2, '"anyOf" must be a list of at least one schema.'],
    [{ $ref: '#' }, 1, 'This refers to itself without ever describing a value.'],
    [null, 1, 'A schema must be an object, true or false.'],
  ])('name the line and the cause (%#)', (schema, line, message) => {
    expect(read(schema).findings).toMatchObject([{ severity: 'error', line, message }])
    expect(compare('json-schema', schema, schema).verdict).toBe('unknown')
  })

  it('warn of keywords that their draft ignores', () => {
    const { findings } = read({ prefixItems: [text], definitions: { a: text }, items: { ...ref('a'), minLength: 1 } })
    expect(findings.map(({ severity, pointer }) => `${severity} ${pointer}`)).toEqual([
      'warning /prefixItems',
      'warning /items/minLength',
    ])
  })

  const pattern = (source) => ({ ...text, pattern: source })
  const doubling = (leaf) => ({
    ...ref(40),
    definitions: {
      0: leaf,
      ...Object.fromEntries(
        range(40).map((level) => [level + 1, object({ a: ref(level), b: ref(level) }, ['a', 'b'])]),
      ),
    },
  })
  const chain = (leaf) => ({
    ...ref(20_000),
    definitions: { ...range(20_001).map((link) => (link ? ref(link - 1) : leaf)) },
  })
  const nested = range(300).reduce((items) => ({ items }), text)

  it.each([
    [
      'a pattern that explodes',
      pattern('^[ab]*a[ab]{30}$'),
      pattern('^[ab]*a[ab]{30}c?$'),
      /a pattern with more states/,
    ],
    ['a backreference', pattern('^(a+)+\\1$'), pattern('^(a+)+\\1b?$'), /backreference/],
    ['a witness of a trillion values', doubling(text), doubling({ type: 'null' }), /work limit/],
    ['a witness of two billion characters', text, { ...text, maxLength: 2 ** 31 }, /too long/],
    ['a chain of 20,000 references', chain(text), chain({ type: 'null' }), /more than 200 deep/],
    ['nesting past the limit', nested, nested, /200/],
  ])('never pass %s', (_, old, next, cause) => {
    const { verdict, findings } = compare('json-schema', old, next)
    expect(verdict).toBe('unknown')
    expect(findings[0].message).toMatch(cause)
  })

  it('are listed and exemplified in bounded work, however they multiply', () => {
    expect(read(doubling(text)).fields).toHaveLength(LIMITS.fields)
    expect(read(doubling(text)).example()).toBeUndefined()
  })

  it('cannot make a match hang', () => {
    const payload = `${'a'.repeat(5000)}!`
    expect(read(pattern('^(a+)+$')).validate(payload)[0].message).toMatch(/must match/)
    expect(read(pattern('^(a+)+\\1$')).validate(payload)[0].message).toMatch(/cannot be checked/)
    expect(read(pattern('^(\\w)-\\1$')).validate('a-a')).toEqual([])
  })
})
