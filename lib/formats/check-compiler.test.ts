import fc from 'fast-check'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { Catalog } from '@/lib/model/catalog'
import { readFiles } from '@/lib/interchange/read-files'
import { corpusFiles, hasCorpora } from '@/lib/testing/corpora'
import { readAvro, writeAvro } from './avro/binary'
import { compileAvroCheck } from './avro/compile-check'
import { schemaPairs as avroPairs } from './avro/testing/random-schemas'
import { schemaSource } from './catalog-schemas'
import { parsedSchemaOf } from './formats'
import { schemas as jsonSchemas } from './json-schema/testing/random-schemas'
import { compileShapeCheck } from './json-shapes/compile-check'
import { compileMessageCheck } from './protobuf/compile-check'
import { schemaPairs as protoPairs } from './protobuf/testing/random-schemas'

function compiled({ source: { format }, schema }) {
  if (format === 'avro') return compileAvroCheck(schema.root)
  return format === 'protobuf' ? compileMessageCheck(schema.payloads[0]) : compileShapeCheck(schema)
}

const ODD = [
  null,
  true,
  0,
  -1,
  1.5,
  2 ** 31,
  2 ** 64,
  1e39,
  '',
  'a',
  'A',
  '12',
  'NaN',
  'ONE',
  [],
  [1],
  ['a'],
  {},
  { a: 1 },
  { string: 'a' },
  { map: {} },
]

/** The value, and copies of it with one part replaced, removed or added. */
function* mutations(value) {
  yield* [value, ...ODD]
  if (typeof value !== 'object' || value === null) return
  const entries = Object.entries(value)
  const rebuilt = (list) => (Array.isArray(value) ? list.map(([, member]) => member) : Object.fromEntries(list))
  for (const key of ['a', 'b', 'f1', 'f2', 'f3', 'f4', '__proto__'])
    for (const added of [1, 'a']) yield rebuilt([...entries, [key, added]])
  for (const [at, [key, member]] of entries.entries()) {
    yield rebuilt(entries.toSpliced(at, 1))
    for (const changed of mutations(member)) yield rebuilt(entries.with(at, [key, changed]))
  }
}

/** The share of valid payloads that the compiled check confirms. It must confirm no other. */
function confirmedShare(sources, payloadsOf = mutations) {
  let [valid, confirmed] = [0, 0]
  for (const parsed of sources.map(parsedSchemaOf).filter(({ usable }) => usable)) {
    const confirms = compiled(parsed)
    let example = parsed.example() ?? null
    if (parsed.source.format === 'avro' && example) {
      const plain = readAvro(writeAvro(parsed.schema.root, example), parsed.schema.root)
      example = JSON.parse(
        JSON.stringify(plain, (_, part) =>
          part instanceof Uint8Array ? String.fromCharCode(...part) : typeof part === 'bigint' ? Number(part) : part,
        ),
      )
    }
    for (const payload of payloadsOf(example)) {
      const problems = parsed.validate(payload)
      if (problems.length === 0) valid++
      if (!confirms(payload)) continue
      confirmed++
      if (problems.length > 0) expect.unreachable(`${parsed.source.text}\n${JSON.stringify([payload, problems])}`)
    }
  }
  expect(valid).toBeGreaterThan(500)
  return confirmed / valid
}

const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 9, numRuns })

describe('confirms nearly all that the validator accepts, and nothing else', () => {
  test('Avro', () => {
    expect(confirmedShare(sample(avroPairs, 150).map(({ old }) => ({ format: 'avro', text: old })))).toBeGreaterThan(
      0.85,
    )
  })

  test.each(['proto2', 'proto3'])('%s', (syntax) => {
    expect(
      confirmedShare(sample(protoPairs(syntax), 80).map(({ old }) => ({ format: 'protobuf', text: old }))),
    ).toBeGreaterThan(0.75)
  })

  test.each(['declared', 'open'])('JSON Schema with %s writers', (writers) => {
    const sources = sample(jsonSchemas, 600).map((schema) => ({
      format: 'json-schema',
      text: JSON.stringify(schema),
      draft: '2020-12',
      writers,
    }))
    expect(confirmedShare(sources)).toBeGreaterThan(0.99)
  })

  test.skipIf(!hasCorpora)('real schemas', () => {
    const catalog = Catalog.empty.apply(
      readFiles(corpusFiles('xreg', '.xreg.json').filter((_, at) => at % 4 === 0)).resources,
    )
    const sources = catalog.all('Schema').map(({ name }) => schemaSource(catalog, name))
    expect(
      confirmedShare(sources, (example) => [...mutations(example)].filter((_, at) => at % 13 === 0)),
    ).toBeGreaterThan(0.9)
  })
})

const forJson = (schema) => compiled(parsedSchemaOf({ format: 'json-schema', text: JSON.stringify(schema) }))
afterEach(() => vi.unstubAllGlobals())

test('confirms nothing that JSON would write as something else', () => {
  for (const inner of [
    {},
    { type: ['object', 'array', 'number'] },
    { properties: { b: {} } },
    { additionalProperties: {} },
    { not: { type: 'null' } },
  ]) {
    const confirms = forJson({ properties: { a: inner } })
    expect(confirms({ a: {} })).toBe(true)
    for (const a of [
      undefined,
      NaN,
      1n,
      new Date(),
      new Map(),
      Object.create({ b: 1 }),
      { toJSON: () => 1 },
      new Array(1),
    ])
      expect(confirms({ a }), `${JSON.stringify(inner)} ${a}`).toBe(false)
  }
})

test('a record wider than one function is checked to its last field', () => {
  const names = Array.from({ length: 1050 }, (_, at) => `f${at}`)
  const confirms = forJson({
    properties: Object.fromEntries(names.map((name) => [name, { type: 'integer' }])),
    required: names,
  })
  const payload = Object.fromEntries(names.map((name) => [name, 1]))
  expect([payload, { ...payload, f1049: 'a' }, { ...payload, more: 1 }].map(confirms)).toEqual([true, false, false])
})

test('no text of a schema is in the code, and where code is forbidden nothing is confirmed', () => {
  const hostile = '"];throw 1;//HOSTILE'
  const schema = { properties: { [hostile]: { enum: [hostile], pattern: 'HOSTILE', description: hostile } } }
  const [RealFunction, sources] = [Function, []]
  vi.stubGlobal('Function', function (...parts) {
    sources.push(parts.join())
    return new RealFunction(...parts)
  })
  expect(forJson(schema)({ [hostile]: hostile })).toBe(true)
  expect(sources).toEqual([expect.not.stringContaining('HOSTILE')])

  vi.stubGlobal('Function', function () {
    throw new EvalError('Code generation from strings is disallowed.')
  })
  expect(forJson(schema)({ [hostile]: hostile })).toBe(false)
})
