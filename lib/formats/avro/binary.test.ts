import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readAvro, writeAvro } from './binary'
import { parseAvro } from './parse'
import { avscType } from './testing/avsc-oracle'
import { schemaPairs } from './testing/random-schemas'
import { Samples } from './samples'

const parse = (text) => parseAvro({ format: 'avro', text }).schema
const pairs = fc.sample(schemaPairs, { seed: 4, numRuns: 400 })

test('writes the bytes that avsc does, and what it reads is written the same again', () => {
  for (const { old } of pairs) {
    const [schema, theirs] = [parse(old), avscType(old)]
    const samples = new Samples(schema)
    for (const json of [samples.full(schema.root, ''), samples.smallest(schema.root, '')]) {
      const bytes = theirs.toBuffer(theirs.fromString(JSON.stringify(json)))
      expect(Buffer.from(writeAvro(schema.root, json)), old).toEqual(bytes)
      const again = writeAvro(schema.root, readAvro(bytes, schema.root))
      // An unmarked number or string may move to another branch that holds it as well.
      expect(readAvro(again, schema.root), old).toEqual(readAvro(bytes, schema.root))
      expect(() => theirs.fromBuffer(Buffer.from(again))).not.toThrow()
    }
  }
})

test("resolves to a reader's version as avsc does", () => {
  let resolved = 0
  for (const pair of pairs) {
    const [writer, reader, theirWriter, theirReader] = [
      parse(pair.old),
      parse(pair.new),
      avscType(pair.old),
      avscType(pair.new),
    ]
    const bytes = Buffer.from(writeAvro(writer.root, new Samples(writer).full(writer.root, '')))
    let expected
    try {
      expected = theirReader.toBuffer(theirReader.fromBuffer(bytes, theirReader.createResolver(theirWriter)))
    } catch {
      continue
    }
    resolved++
    expect(readAvro(bytes, writer.root, reader.root), `${pair.old}\n${pair.new}`).toEqual(
      readAvro(expected, reader.root),
    )
  }
  expect(resolved).toBeGreaterThan(150)
})

test('every long keeps its value', () => {
  const { root } = parse('"long"')
  fc.assert(
    fc.property(
      fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
      (long) => BigInt(readAvro(writeAvro(root, long), root)) === long,
    ),
    { seed: 1 },
  )
})

test('a value keeps the mark of its branch only where it needs one', () => {
  const twin = (name) => ({ type: 'record', name, fields: [{ name: 'id', type: 'int' }] })
  const { root } = parse(JSON.stringify([twin('A'), twin('B')]))
  expect([{ A: { id: 1 } }, { B: { id: 1 } }].map((value) => readAvro(writeAvro(root, value), root))).toEqual([
    { id: 1 },
    { B: { id: 1 } },
  ])
})

test('reads blocks that state their size', () => {
  expect(readAvro(Uint8Array.of(3, 4, 2, 4, 2, 6, 0), parse('{"type":"array","items":"int"}').root)).toEqual([1, 2, 3])
})

test.each([
  ['{"type":"array","items":"null"}', [254, 255, 255, 255, 255, 15, 0], 'far more values'],
  ['"string"', [254, 255, 255, 255, 15], 'end too soon'],
  ['"string"', [1], 'end too soon'],
  ['"string"', [2, 255], 'utf-8'],
  ['"boolean"', [2], 'out of range'],
  ['"int"', [254, 255, 255, 255, 255, 15], 'out of range'],
  ['["null"]', [2], 'out of range'],
  ['"null"', [0], 'left over'],
  ['{"type":"record","name":"R","fields":[{"name":"r","type":["null","R"]}]}', Array(5000).fill(2), 'Nesting'],
])('refuses bad bytes for %s', (text, bytes, message) => {
  expect(() => readAvro(Uint8Array.from(bytes), parse(text).root)).toThrow(message)
})
