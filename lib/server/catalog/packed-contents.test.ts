import fc from 'fast-check'
import { expect, test } from 'vitest'
import { contentsOf, lengthOf, partsOf, TextPacker } from './packed-contents'

function versionsWith(texts) {
  const packer = new TextPacker()
  const packed = texts.map((text, index) => ({ version: index + 1, text: packer.pack(text) }))
  packer.flush()
  return contentsOf(structuredClone({ entries: [], histories: [['s', packed]] })).versions.get('s')
}

test('every text comes back exactly, in any order, and so does a copy of its version', () => {
  const random = fc.sample(fc.string({ unit: 'binary', maxLength: 400, size: 'max' }), { seed: 3, numRuns: 300 })
  const texts = [...random, '', '\ud800 alone', '\0', '\ufeffé', 'long '.repeat(800_000), ...random]
  const versions = versionsWith(texts)
  const expected = texts.map((text, index) => ({ version: index + 1, text }))
  expect(versions.toReversed().map(({ text }) => text)).toEqual(texts.toReversed())
  expect(versions.map((version) => ({ ...version }))).toEqual(expected)
  expect(versions.map(lengthOf)).toEqual(texts.map(({ length }) => length))
  expect(structuredClone(versions)).toEqual(expected)
  expect(JSON.stringify(versions)).toBe(JSON.stringify(expected))
})

test('the parts hold all of the contents, once', () => {
  fc.assert(
    fc.property(fc.nat(9000), fc.nat(9000), (entryCount, historyCount) => {
      const [entries, histories] = [entryCount, historyCount].map((length) => Array.from({ length }, (_, at) => at))
      const parts = partsOf({ entries, histories })
      expect(parts.flatMap((part) => part.entries).join()).toBe(entries.join())
      expect(parts.flatMap((part) => part.histories).join()).toBe(histories.join())
    }),
    { seed: 5, numRuns: 50 },
  )
})
