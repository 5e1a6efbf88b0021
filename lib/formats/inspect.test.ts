import fc from 'fast-check'
import { expect, test } from 'vitest'
import { schemaPairs as avroPairs } from './avro/testing/random-schemas'
import { compareSchemas } from './compare'
import { inspectSchema } from './inspect'
import { schemaPairs as protobufPairs } from './protobuf/testing/random-schemas'

const INTRUDERS = [
  '',
  'null',
  '0',
  '-1',
  '1e400',
  '[]',
  '{}',
  '"__proto__"',
  '"constructor"',
  '"R"',
  'Event',
  'group',
  'map',
  'reserved',
  '.',
  '"',
]

test.each([
  ['avro', avroPairs],
  ['protobuf', protobufPairs('proto2')],
  ['protobuf', protobufPairs('proto3')],
])('half-typed %s never throws, and passes only when it is valid', (format, pairs) => {
  const slips = fc.tuple(fc.nat(), fc.oneof(fc.constantFrom(...INTRUDERS), fc.nat()))
  const property = fc.property(pairs, slips, ({ old }, [at, intruder]) => {
    const tokens = old.match(/\s*("\w*"|\w+|\S)/g)
    const text = tokens
      .with(at % tokens.length, ` ${typeof intruder === 'string' ? intruder : tokens[intruder % tokens.length]}`)
      .join('')
    const schema = inspectSchema({ format, text })
    const example = schema.example()
    if (example !== undefined) expect(schema.validate(example)).toEqual([])
    expect(schema.locate(schema.fields.map(({ pointer }) => pointer))).not.toContain(undefined)

    const errors = schema.findings.filter(({ severity }) => severity === 'error')
    for (const { line } of errors) expect(line).toBeGreaterThan(0)
    const { safe } = compareSchemas({ format, old, new: text, level: 'FULL' })
    expect(safe && errors.length > 0).toBe(false)
  })
  fc.assert(property, { seed: 9, numRuns: 1500 })
})

test.each([
  ['avro', JSON.stringify({ type: 'record', name: 'R', namespace: 'a.'.repeat(100_000) + 'a', fields: [] })],
  ['protobuf', `package ${'a.'.repeat(100_000)}a; message M {}`],
])('an endless %s name is refused', (format, text) => {
  expect(inspectSchema({ format, text }).findings).toMatchObject([
    { message: 'A full name is limited to 1024 characters.' },
  ])
})
