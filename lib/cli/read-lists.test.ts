import { Readable } from 'node:stream'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readLists } from './read-lists'

async function read(text, size) {
  const bytes = Buffer.from(text)
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  )
  const [lists, batches] = [{}, []]
  const outline = await readLists(Readable.from(chunks), ['a', 'b'], (name, items) => {
    ;(lists[name] ??= []).push(...items)
    batches.push(items.length)
  })
  return { whole: { ...outline, ...lists }, batches }
}

const awkward = fc.string({ unit: fc.constantFrom(...'"\\[]{},:a😀\uFEFF\n', '\uD800') })
const value = fc.oneof(awkward, fc.jsonValue({ maxDepth: 2 }))
const list = fc.array(fc.oneof(value, fc.dictionary(fc.constantFrom('a', 'b', '__proto__'), fc.array(value))))

test('it reads what JSON.parse reads, wherever the bytes are cut', () =>
  fc.assert(
    fc.asyncProperty(
      fc.record({ before: value, a: list, c: list, b: list, after: value }, { requiredKeys: [] }),
      fc.nat(2),
      fc.integer({ min: 1, max: 40 }),
      async (document, indent, size) => {
        const text = JSON.stringify(document, null, indent)
        expect(JSON.stringify((await read(text, size)).whole)).toBe(JSON.stringify(JSON.parse(text)))
      },
    ),
    { seed: 9, numRuns: 300 },
  ))

test('it holds no more of a list than one chunk has', async () => {
  const { batches } = await read(JSON.stringify({ a: Array(1000).fill({ id: 123 }) }), 110)
  expect(Math.max(...batches)).toBe(10)
})

test.each(['', '{"a":[{}', '{"a":[{},]}', '{"a":[,{}]}', '{"a":[{}{}]}', '{"a":[{}}}', '{"a":[]}]', '{"a":[],"a":[]}'])(
  '%j is refused',
  async (text) => {
    for (const size of [1, 100]) await expect(read(text, size)).rejects.toThrow(SyntaxError)
  },
)
