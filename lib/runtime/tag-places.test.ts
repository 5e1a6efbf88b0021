import { randomBytes } from 'node:crypto'
import { expect, test } from 'vitest'
import { UnprotectedField } from './index'
import { contractFor, endsOf, object, record, structure } from './testing/contracts'

const keys = [{ id: '2026', secret: randomBytes(32) }]
const SECRET = 'ada@example.com'
const pii = { 'confluent:tags': ['PII'] }
const text = { type: 'string' }
const tagged = { ...text, ...pii }
const listOf = (items) => ({ type: 'array', items })
const person = { ...record([{ name: 'email', type: 'string' }], 'Person'), ...pii }
const holding = (type) => record([{ name: 'to', type }])
const proto = (body) => `syntax = "proto3"; import "confluent/meta.proto"; ${body}`
const PERSON = 'message Person { option (confluent.message_meta).tags = "PII"; string email = 1; }'

const BASE = '#/definitions/Base'
const based = (tags) => ({ definitions: { Base: object({ email: text }, { abstract: true, ...tags }) } })
const offering = (properties, tags?) =>
  structure(
    { to: { type: { $ref: BASE } } },
    {
      $offers: { Mail: '#/definitions/Mail' },
      definitions: {
        Base: object({ id: text }),
        Mail: object(properties, { abstract: true, $extends: BASE, ...tags }),
      },
    },
  )

/** Each object holds the next, to a depth that only references can reach. */
const chain = (depth) => ({
  $ref: '#/$defs/0',
  $defs: Object.fromEntries(
    Array.from({ length: depth }, (_, at) => [
      at,
      object({ to: at + 1 < depth ? { $ref: `#/$defs/${at + 1}` } : tagged }),
    ]),
  ),
})
const nested = (depth) => ({ to: depth > 1 ? nested(depth - 1) : SECRET })

test.each([
  ['json-schema', 'the root', object({ email: text }, pii), { email: SECRET }],
  ['json-schema', 'a root that is text', tagged, SECRET],
  [
    'json-schema',
    'what the root refers to',
    { $ref: '#/$defs/A', $defs: { A: object({ email: text }, pii) } },
    { email: SECRET },
  ],
  ['json-schema', "the root's items", listOf(tagged), [SECRET]],
  ['json-schema', "the root's patternProperties", object({}, { patternProperties: { '.': tagged } }), { a: SECRET }],
  ['json-schema', "the root's additionalProperties", object({}, { additionalProperties: tagged }), { a: SECRET }],
  ['json-schema', 'the items of items', object({ to: listOf(listOf(tagged)) }), { to: [[SECRET]] }],
  [
    'json-schema',
    'the names of entries',
    object({ to: { type: 'object', propertyNames: tagged } }),
    { to: { [SECRET]: 'a' } },
  ],
  [
    'json-schema',
    'a property under contains',
    object({ to: { type: 'array', contains: object({ email: tagged }) } }),
    { to: [{ email: SECRET }] },
  ],
  ['json-schema', 'a field 120 levels down', chain(120), nested(120)],
  ['json-structure', 'the root', structure({ email: text }, { tags: 'pii' }), { email: SECRET }],
  [
    'json-structure',
    "the root's base",
    structure({ id: text }, { $extends: BASE, ...based(pii) }),
    { id: 'A', email: SECRET },
  ],
  [
    'json-structure',
    "a field's base",
    structure({ to: object({ id: text }, { $extends: BASE }) }, based(pii)),
    { to: { id: 'A', email: SECRET } },
  ],
  ['json-structure', 'an add-in', offering({ email: text }, pii), { $uses: ['Mail'], to: { id: 'A', email: SECRET } }],
  [
    'json-structure',
    "an add-in's field",
    offering({ email: tagged }),
    { $uses: ['Mail'], to: { id: 'A', email: SECRET } },
  ],
  ['avro', 'the root', person, { email: SECRET }],
  ['avro', "the root's items", listOf(person), [{ email: SECRET }]],
  ['avro', 'the items of a field', holding(listOf(tagged)), { to: [SECRET] }],
  ['avro', 'a record in a map', holding({ type: 'map', values: person }), { to: { a: { email: SECRET } } }],
  ['avro', 'a later branch', holding([listOf('int'), tagged]), { to: SECRET }],
  ['protobuf', 'the root', proto(PERSON), { email: SECRET }],
  [
    'protobuf',
    'a message in a map',
    proto(`message A { map<string, Person> to = 1; } ${PERSON}`),
    { to: { a: { email: SECRET } } },
  ],
])('in %s, a tag on %s protects what is there', async (format, _, schema, payload) => {
  const contract = contractFor(format, [schema])
  await expect(endsOf(contract).publish(payload)).rejects.toThrow(UnprotectedField)
  const { roundTrip, sent } = endsOf(contract, { keys }, { keys })
  expect(await roundTrip(payload)).toEqual(payload)
  expect(`${sent[0].value} ${JSON.stringify(sent[0].event)}`).not.toContain(SECRET)
})

test('a tagged root that has no room for ciphertext is refused, unless only listed fields are encrypted', async () => {
  const contract = contractFor('json-schema', [object({ id: text }, { patternProperties: { '^x-': tagged } })])
  const payload = { id: 'A-1', 'x-email': SECRET }
  const { publish, sent } = endsOf(contract, { keys })
  await expect(publish(payload)).rejects.toThrow(UnprotectedField)
  await expect(endsOf(contract).publish(payload)).rejects.toThrow(
    '"id" and what the payload holds outside its fields must be encrypted',
  )
  expect(sent).toEqual([])
  expect(await endsOf(contract, { encrypt: 'listed' }).roundTrip(payload)).toEqual(payload)
})
