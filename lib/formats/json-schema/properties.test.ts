import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { jsonSchema } from './json-schema'
import { ajvFor } from './testing/ajv-oracle'
import { edits, payloads, schemas, subschemasOf } from './testing/random-schemas'

const SEED = { seed: 20270102 }
const samples = fc.sample(payloads, { ...SEED, numRuns: 300 })
const parse = (schema, writers = 'open') =>
  jsonSchema.parse({ format: 'json-schema', text: JSON.stringify(schema), draft: '2020-12', writers }).schema
const oracle = (schema) => ajvFor(JSON.stringify(schema), '2020-12')
const isValid = (schema, payload) => jsonSchema.validate(schema, payload).length === 0
const blocking = (reader, writer) =>
  jsonSchema.canRead(reader, writer, 'backward').filter(({ effect }) => /rejected|undecided/.test(effect))
// Ajv skips "contains" when an array is shorter than the "prefixItems" beside it.
const suitsAjv = (schema) => !subschemasOf(schema).some((node) => 'contains' in node && 'prefixItems' in node)

function reordered(node) {
  if (Array.isArray(node)) return node.map(reordered)
  if (typeof node !== 'object' || node === null) return node
  const reorder = ([key, member]) => [
    key,
    /^(allOf|anyOf|oneOf|enum|required)$/.test(key) ? reordered(member).reverse() : reordered(member),
  ]
  return Object.fromEntries(Object.entries(node).reverse().map(reorder))
}

function extracted(schema, place) {
  const copy = structuredClone(schema)
  const targets = subschemasOf(copy)
  const target = targets[place % targets.length]
  const moved = { ...target }
  for (const keyword of Object.keys(target)) Reflect.deleteProperty(target, keyword)
  target.$ref = '#/$defs/Moved'
  return Object.assign(copy, { $defs: { Moved: moved } })
}

describe('random JSON Schemas', () => {
  it('validate as Ajv does, and have examples that it accepts', () => {
    const property = fc.property(schemas.filter(suitsAjv), (schema) => {
      const [ours, ajv] = [parse(schema), oracle(schema)]
      expect(samples.filter((payload) => isValid(ours, payload) !== ajv(payload))).toEqual([])
      const example = jsonSchema.example(ours)
      expect(example === undefined ? !samples.some((payload) => ajv(payload)) : ajv(example)).toBe(true)
    })
    fc.assert(property, { ...SEED, numRuns: 200 })
  })

  it.each(['open', 'declared'])('get verdicts that Ajv cannot refute, where writers are %s', (writers) => {
    const verdicts = { compatible: 0, rejected: 0, undecided: 0 }
    const pairs = fc.oneof(
      edits,
      edits.map((pair) => pair.toReversed()),
      fc.tuple(schemas, schemas),
    )
    const property = fc.property(
      pairs.filter((pair) => pair.every(suitsAjv)),
      ([old, next]) => {
        const [writer, writes, reads] = [parse(old, writers), oracle(old), oracle(next)]
        const found = blocking(parse(next), writer)
        verdicts[found[0]?.effect ?? 'compatible']++
        if (found.length === 0)
          expect(samples.filter((payload) => isValid(writer, payload) && !reads(payload))).toEqual([])
        for (const { witness } of found)
          if (witness) expect([writes(witness.value), reads(witness.value)]).toEqual([true, false])
      },
    )
    fc.assert(property, { ...SEED, numRuns: 300 })
    expect(Math.min(verdicts.compatible, verdicts.rejected)).toBeGreaterThan(75)
    expect(verdicts.undecided).toBeLessThan(3)
  })

  it('are not changed by reordering or by extracting a reference', () => {
    const property = fc.property(schemas, fc.nat(), fc.constantFrom('open', 'declared'), (schema, place, writers) => {
      for (const same of [schema, reordered(schema), extracted(schema, place)]) {
        expect(blocking(parse(same), parse(schema, writers))).toEqual([])
        expect(blocking(parse(schema), parse(same, writers))).toEqual([])
      }
    })
    fc.assert(property, { ...SEED, numRuns: 200 })
  })
})
