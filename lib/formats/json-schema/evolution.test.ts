import { describe, expect, it } from 'vitest'
import { compare as compareAs, gist, object, range, workingFixes } from '../json-shapes/testing/changes'
import { ajvFor } from './testing/ajv-oracle'

function compare(old, next, options = {}) {
  const result = compareAs('json-schema', old, next, options)
  if (options.oldReferences) return result
  const validators = [result.texts.old, result.texts.new].map((text) => ajvFor(text, options.draft ?? '2020-12'))
  const [writes, reads] = options.level === 'FORWARD' ? validators.toReversed() : validators
  for (const { rule, witness } of result.findings.filter(({ witness }) => witness)) {
    expect([writes(witness.value), reads(witness.value)]).toEqual([true, rule === 'evolution/meaning'])
  }
  return result
}

const [text, integer, number] = ['string', 'integer', 'number'].map((type) => ({ type }))
const ref = (name) => ({ $ref: `#/$defs/${name}` })
const field = (schema) => object({ value: schema })
const nullable = (schema) => ({ anyOf: [schema, { type: 'null' }] })
const closed = (properties, required) => object(properties, required, { additionalProperties: false })
const matching = (pattern) => field({ type: 'string', pattern })
const list = (items, rest) => field({ type: 'array', items, ...rest })
const card = object({ method: { const: 'card' }, last4: text }, ['method', 'last4'])
const iban = object({ method: { const: 'iban' }, iban: text }, ['method'])
const inheriting = (id, rest) => ({
  allOf: [ref('Base'), object({ total: number })],
  $defs: { Base: object({ id }, ['id']) },
  ...rest,
})
const tree = (label) => ({
  ...ref('Node'),
  $defs: { Node: object({ label, children: { type: 'array', items: ref('Node') } }) },
})
const shipping = (then) =>
  object({ country: { enum: ['DE', 'US'] }, zip: text }, ['country'], {
    if: { properties: { country: { const: 'US' } } },
    then,
  })
const OPEN = { writers: 'open' }
const FORWARD = { level: 'FORWARD' }

describe('JSON Schema changes', () => {
  it.each([
    ['adds an optional field', object({ id: text }), object({ id: text, note: text }), ['note note']],
    [
      'adds one where writers are open',
      object({ id: text }),
      object({ id: text, note: text }),
      ['compatible note'],
      OPEN,
    ],
    [
      'adds one where others were allowed',
      object({ id: text }, [], { additionalProperties: true }),
      object({ id: text, note: text }),
      ['compatible note'],
    ],
    [
      'adds one to a free-form object',
      field({ type: 'object' }),
      field(object({ note: text })),
      ['compatible value.note'],
    ],
    [
      'adds one for a closed reader',
      closed({ id: text }),
      closed({ id: text, note: text }),
      ['compatible note'],
      FORWARD,
    ],
    ['adds one to a closed object', closed({ id: text }), closed({ id: text, note: text }), []],
    ['closes an object', object({ id: text }), closed({ id: text }), []],
    ['closes an object where writers are open', object({ id: text }), closed({ id: text }), ['compatible'], OPEN],
    [
      'removes two fields of a closed object',
      closed({ id: text, a: text, b: text }),
      closed({ id: text }),
      ['compatible a', 'compatible b'],
    ],
    ['removes a required field', object({ id: text, a: text }, ['a']), object({ id: text }), ['compatible a'], FORWARD],
    [
      'breaks three ways',
      object({ a: text, b: number }),
      object({ a: integer, b: { ...number, minimum: 0 }, c: text }, ['c']),
      ['compatible a', 'compatible b', 'compatible c'],
    ],
    ['becomes nullable', field(text), field(nullable(text)), []],
    ['stops being nullable', field(nullable(text)), field(text), ['compatible value']],
    ['respells nullable', field({ type: ['string', 'null'] }), field(nullable(text)), []],
    ['drops OpenAPI nullable', field({ ...text, nullable: true }), field(text), ['compatible value']],
    [
      'adds a field inside a nullable object',
      field(nullable(object({ a: text }))),
      field(nullable(object({ a: text, b: text }))),
      ['note value.b'],
    ],
    ['adds a union member', field({ oneOf: [card] }), field({ oneOf: [card, iban] }), []],
    ['removes a union member', field({ oneOf: [card, iban] }), field({ oneOf: [card] }), ['compatible value']],
    [
      'narrows inside a reordered union',
      field({ oneOf: [card, iban] }),
      field({ oneOf: [{ ...iban, required: ['method', 'iban'] }, card] }),
      ['compatible value.iban'],
    ],
    [
      'makes union members overlap',
      field({ oneOf: [integer, text] }),
      field({ oneOf: [integer, text, number] }),
      ['compatible value'],
    ],
    [
      'sends the fields of two members of anyOf',
      { anyOf: [object({ a: text }), object({ b: text })] },
      { maxProperties: 1 },
      ['compatible'],
    ],
    ['widens a base', inheriting(integer), inheriting(number), []],
    ['narrows a base', inheriting(number), inheriting(integer), ['compatible id']],
    ['flattens inheritance', inheriting(text), closed({ id: text, total: number }, ['id']), []],
    ['closes inheritance', inheriting(text), inheriting(text, { unevaluatedProperties: false }), []],
    [
      'closes inheritance where writers are open',
      inheriting(text),
      inheriting(text, { unevaluatedProperties: false }),
      ['compatible'],
      OPEN,
    ],
    ['widens a recursive type', tree(integer), tree(number), []],
    ['narrows a recursive type', tree(number), tree(integer), ['compatible label']],
    ['requires more under a condition', shipping({}), shipping({ required: ['zip'] }), ['compatible zip']],
    ['requires less under a condition', shipping({ required: ['zip'] }), shipping({}), []],
    [
      'adds a dependency',
      object({ a: text, b: text }),
      object({ a: text, b: text }, [], { dependentRequired: { a: ['b'] } }),
      ['compatible b'],
    ],
    ['respells an enum', field({ enum: ['a', 'b'] }), field({ oneOf: [{ const: 'b' }, { const: 'a' }] }), []],
    [
      'respells a range as an enum',
      field({ ...integer, minimum: 1, exclusiveMaximum: 4 }),
      field({ enum: [1, 2, 3] }),
      [],
    ],
    ['splits a range', field(integer), field({ anyOf: [{ maximum: 0 }, { minimum: 1 }] }), []],
    [
      'splits a range with a gap',
      field(number),
      field({ anyOf: [{ maximum: 0 }, { minimum: 1 }] }),
      ['compatible value'],
    ],
    ['refines a step', field({ ...number, multipleOf: 0.3 }), field({ ...number, multipleOf: 0.1 }), []],
    [
      'coarsens a step',
      field({ ...number, multipleOf: 0.01 }),
      field({ ...number, multipleOf: 0.05 }),
      ['compatible value'],
    ],
    ['widens a pattern', matching('^[A-Z]{3}$'), matching('^\\p{Lu}{2,3}$'), []],
    ['narrows a pattern', matching('^[A-Z]{2,3}$'), matching('^[A-Z]{3}$'), ['compatible value']],
    ['drops a lookahead', matching('^(?=.*[A-Z])(?=.*\\d).{8,}$'), matching('^(?=.*\\d).{6,}$'), []],
    ['drops a lookbehind', matching('^([a-z]+-?)+(?<!-)$'), matching('^[a-z-]+$'), []],
    ['adds a lookbehind', matching('^[a-z-]+$'), matching('^[a-z-]+(?<!-)$'), ['compatible value']],
    [
      'breaks beside a backreference',
      ...[number, integer].map((value) => object({ code: { ...text, pattern: '^(\\d\\d)/\\1$' }, value }, ['code'])),
      ['compatible value'],
    ],
    ['replaces a pattern by a length', matching('^\\d{5}$'), field({ ...text, maxLength: 5 }), []],
    [
      'narrows the values of a map',
      field({ type: 'object', additionalProperties: number }),
      field({ type: 'object', additionalProperties: integer }),
      ['compatible value'],
    ],
    [
      'narrows names',
      { type: 'object', propertyNames: { pattern: '^[a-z]+$' } },
      { propertyNames: { maxLength: 3 } },
      ['compatible'],
    ],
    [
      'moves from a name to a pattern',
      object({ 'x-a': text }),
      { patternProperties: { '^x-': text }, additionalProperties: false },
      [],
    ],
    ['asks for unique items', list(text), list(text, { uniqueItems: true }), ['compatible value']],
    [
      'limits a set to all it can hold',
      list({ enum: [1, 2] }, { uniqueItems: true }),
      list(integer, { maxItems: 2 }),
      [],
    ],
    [
      'limits a set of objects',
      list(object({ id: text }, ['id']), { uniqueItems: true }),
      list({}, { maxItems: 20 }),
      ['compatible value'],
    ],
    ['asks for what the items imply', list(integer, { minItems: 1 }), list({}, { contains: number }), []],
    ['asks for an item', list(number, { minItems: 1 }), list(number, { contains: integer }), ['compatible value']],
    [
      'changes a format',
      field({ ...text, format: 'date' }),
      field({ ...text, format: 'date-time' }),
      ['caution value'],
    ],
    [
      'renames an optional field',
      object({ id: text, note: text }),
      object({ id: text, comment: text }),
      ['meaning comment'],
    ],
    ['changes a default', field({ ...text, default: 'EUR' }), field({ ...text, default: 'USD' }), ['meaning value']],
    [
      'changes a default that is never used',
      object({ a: { default: 1 } }, ['a']),
      object({ a: { default: 2 } }, ['a']),
      [],
    ],
    ['changes a unit', field({ ...number, 'x-unit': 'm' }), field({ ...number, 'x-unit': 'ft' }), ['meaning value']],
    [
      'swaps titled elements',
      ...[
        ['lat', 'lon'],
        ['lon', 'lat'],
      ].map((names) => field({ type: 'array', prefixItems: names.map((title) => ({ ...number, title })) })),
      ['meaning value'],
    ],
  ])('%s', (_, old, next, expected, options = {}) => {
    expect(gist(compare(old, next, options))).toEqual(expected)
  })

  it('tells the place, the consequence, the proof and the way out', () => {
    const fields = { order_id: text, total: integer, note: text }
    const { findings } = compare(
      object(fields, ['order_id', 'total']),
      object({ ...fields, currency: text }, ['order_id', 'total', 'currency']),
    )
    expect(findings).toMatchObject([
      {
        pointer: '/properties/currency',
        line: 13,
        message:
          'The new field "currency" is required, so the new schema cannot read events written with the old schema.',
        fix: 'Make it optional, or publish this on a new channel version.',
      },
    ])
    expect(findings[0].witness).toEqual({ value: { order_id: 'A-1', total: 1250 } })
  })

  it('shows what is read of a renamed field', () => {
    const { verdict, safe, findings } = compare(object({ city: text }), object({ town: { ...text, default: '' } }))
    expect([verdict, safe, findings[0].witness]).toEqual([
      'compatible',
      false,
      { value: { city: 'Berlin' }, read: { town: '' } },
    ])
  })

  it('follows references into other documents', () => {
    const order = object({ price: { $ref: 'common/money.json' } })
    const references = (currency) => ({
      'common/money.json': JSON.stringify(object({ currency: { $ref: 'codes.json#/$defs/Currency' } })),
      'common/codes.json': JSON.stringify({ $defs: { Currency: { enum: currency } } }),
    })
    const result = compare(order, order, {
      oldReferences: references(['EUR', 'USD']),
      newReferences: references(['EUR']),
    })
    expect(result.findings).toMatchObject([
      { pointer: '/properties/price', witness: { value: { price: { currency: 'USD' } } } },
    ])
  })

  it('decides unions of hundreds of events', () => {
    const events = (count, id) => ({
      oneOf: range(count).map((index) => ({
        allOf: [ref('Base'), object({ kind: { const: `k${index}` } }, ['kind'])],
      })),
      $defs: { Base: object({ id }, ['id']) },
    })
    expect(compareAs('json-schema', events(500, integer), events(501, number)).findings).toEqual([])
    expect(gist(compareAs('json-schema', events(500, integer), events(499, integer)))).toEqual(['compatible'])
  })

  it('decides a web of types that all refer to each other', () => {
    const web = (odd) => {
      const type = (index) =>
        object({
          next: ref((index + 1) % 300),
          other: nullable(ref((index * 13 + 5) % 300)),
          value: index === 150 ? odd : text,
        })
      return { ...ref(0), $defs: { ...range(300).map(type) } }
    }
    expect(compareAs('json-schema', web(integer), web(number)).verdict).toBe('compatible')
    expect(compareAs('json-schema', web(number), web(integer)).verdict).toBe('incompatible')
  })

  it.each([
    [
      object({ id: text }),
      object({ id: text, currency: text }, ['currency']),
      ['Make "currency" optional', 'Make "currency" optional, with a default'],
    ],
    [field({ type: ['string', 'null'] }), field(text), ['Make "value" nullable']],
    [field({ enum: ['a', null] }), field({ ...text, enum: ['a'] }), ['Make "value" nullable']],
    [field(nullable(text)), { ...field(ref('Text')), $defs: { Text: text } }, ['Make "value" nullable']],
    [field({ enum: ['a', 'b'] }), field({ enum: ['a'] }), ['Keep "b"']],
    [field({ ...text, maxLength: 9 }), field({ ...text, maxLength: 5 }), ['Set "maxLength" back to 9']],
    [field(number), field({ ...number, minimum: 0 }), ['Remove "minimum"']],
  ])('offers quick fixes that work (%#)', (old, next, titles) => {
    expect(workingFixes('json-schema', old, next)).toEqual(titles)
  })
})

describe('what generators write', () => {
  const pair = (item) => field({ type: 'array', prefixItems: [item, item] })
  const bounded = (maximum) => ({ ...field({ ...ref('Count'), maximum }), $defs: { Count: integer } })

  it.each([
    [pair(number), pair(text)],
    [bounded(100), bounded(10)],
  ])('a break in 2020-12 is not safe where no draft is named %#', (old, next) => {
    expect(compareAs('json-schema', old, next, { draft: undefined })).toMatchObject({
      verdict: 'compatible',
      safe: false,
    })
    expect(compareAs('json-schema', old, next, { draft: 'draft-07' }).safe).toBe(true)
    expect(compareAs('json-schema', old, { ...old, title: 'Event' }, { draft: undefined }).safe).toBe(true)
  })

  it("Debezium's title says what a number counts", () => {
    const at = (name) => field({ ...integer, title: `io.debezium.time.${name}` })
    expect(gist(compare(at('Timestamp'), at('MicroTimestamp')))).toEqual(['meaning value'])
    expect(gist(compare(at('Date'), field(integer)))).toEqual(['meaning value'])
  })

  it('thousands of titled constants are an enum', () => {
    const codes = (count) => field({ oneOf: range(count).map((code) => ({ const: code, title: `Code ${code}` })) })
    expect(compareAs('json-schema', codes(5000), codes(5001)).safe).toBe(true)
    expect(compareAs('json-schema', codes(5001), codes(5000)).findings).toMatchObject([
      { witness: { value: { value: 5000 } } },
    ])
    expect(compare(field({ const: 1 }), field({ oneOf: [{ const: 1 }, { const: 1 }] })).verdict).toBe('incompatible')
  })

  it('definitions that the root never uses get a warning', () => {
    expect(gist(compare({ $defs: { Id: text } }, { $defs: { Id: integer } }))).toEqual(['caution'])
  })
})

it.each([
  [String.raw`^\d{4}-\d\d-\d\dT[\d:]{8}(Z|\+\d\d:\d\d)$`, 'Z$', '2026-03-14T09:30:00+01:00'],
  ['^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$', '^.{14}4', '019cebb0-5f40-7c3a-9a15-0c8d5e2f7b41'],
  ['^[A-Z]{3}$', '^(EUR|USD)$', 'GBP'],
])('a narrowed pattern %s has a believable witness', (old, next, value) => {
  expect(compare(matching(old), matching(next)).findings).toMatchObject([{ witness: { value: { value } } }])
})

it('a lost alternative with no tag is named by its properties, and is not taken for a rename', () => {
  const contact = (...names) => ({ anyOf: names.map((name) => object({ [name]: text, id: text }, [name, 'id'])) })
  expect(compare(contact('email', 'phone', 'fax'), contact('email', 'phone')).findings).toMatchObject([
    { message: expect.stringContaining('can no longer be written with "fax" and "id"') },
  ])
})
