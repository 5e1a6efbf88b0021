import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { yamlText } from './yaml-text'

test('it writes in block style, and quotes only what needs it', () => {
  const document = {
    asyncapi: '3.0.0',
    info: { version: '1.0', description: 'Two lines,\n\n  apart.\n', left: undefined },
    list: [{ $ref: '#/a', on: [] }, ['é: a', 1e21], {}, null],
  }
  expect(yamlText(document)).toBe(`asyncapi: 3.0.0
info:
  version: "1.0"
  description: |
    Two lines,

      apart.
list:
  - $ref: "#/a"
    "on": []
  - - "é: a"
    - 1.0e+21
  - {}
  - null
`)
})

const PIECES = [
  ...'1 0 7 _ : . e E + - 0x 0o 0b y N on No ~ = << null inf NaN a --- ... % , ? # " \' | > [ { & * ! ( /'.split(' '),
  ...['\n', '\n', ' ', ' ', '\t', '\r', '\0', '\x85', '\xa0', '\u2028', '\ufeff', 'é', '😀', '\ud800'],
  ...['2001-01-01', '__proto__', 'k'.repeat(1030)],
]
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 5 }).map((pieces) => pieces.join(''))
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof({ arbitrary: text, weight: 4 }, fc.double({ noNaN: true }), fc.constantFrom(null, true)),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(text, tie('value'), { maxKeys: 3 }),
  ),
}))

test.each(['1.1', '1.2'])('YAML %s reads back whatever it writes', (version) => {
  fc.assert(
    fc.property(fc.dictionary(text, value, { maxKeys: 4 }), (document) => {
      expect(JSON.stringify(parse(yamlText(document), { version, merge: true }))).toBe(
        JSON.stringify(document).replaceAll('\\ud800', '\ufffd'),
      )
    }),
    { seed: 1, numRuns: 1500 },
  )
})
