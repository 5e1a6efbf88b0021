import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { commonString } from './common-string'
import { Pattern } from './pattern'

const atom = fc.constantFrom('a', 'b', '.', '\\d', '\\W', '\\s', '[a-c]', '[^a]', '[^\\d\\s]', 'é', '\\p{Lu}')
const { source: sources } = fc.letrec((tie) => ({
  source: fc.array(tie('element'), { maxLength: 3 }).map((elements) => elements.join('')),
  element: fc.oneof(
    { maxDepth: 3 },
    atom,
    fc.constantFrom('(?<!a)', '(?<=[ab]|\\d)', '^', '$', '\\b', '\\B'),
    fc.tuple(tie('source'), tie('source')).map(([a, b]) => `(${a}|${b})`),
    fc
      .tuple(tie('source'), fc.constantFrom('*', '+', '?', '{2}', '{1,3}', '*?'))
      .map(([body, times]) => `(?:${body})${times}`),
    fc.tuple(fc.constantFrom('=', '!'), tie('source')).map(([sign, body]) => `(?${sign}${body})`),
  ),
}))
const texts = fc.sample(fc.string({ unit: fc.constantFrom('a', 'b', 'A', '1', ' ', '\n'), maxLength: 5 }), {
  seed: 7,
  numRuns: 150,
})

describe('patterns', () => {
  it('match as the platform does', () => {
    const property = fc.property(sources, (source) => {
      const native = new RegExp(source, 'u')
      expect(texts.filter((text) => Pattern.of(source).test(text) !== native.test(text))).toEqual([])
    })
    fc.assert(property, { seed: 7, numRuns: 1000 })
  })

  it('read a code point as one character', () => {
    expect(['😀', 'ab'].map((text) => Pattern.of('^.$').test(text))).toEqual([true, false])
  })

  it('yield a string that one matches and another does not, unless there is none', () => {
    const property = fc.property(sources, sources, (matched, unmatched) => {
      const differs = (text) => new RegExp(matched, 'u').test(text) && !new RegExp(unmatched, 'u').test(text)
      const verdicts = [matched, unmatched].map((source, index) => ({
        automaton: Pattern.of(source).automaton,
        accepts: index === 0,
      }))
      const found = commonString(verdicts, 0, Infinity)
      expect(found === undefined ? !texts.some(differs) : differs(found)).toBe(true)
    })
    fc.assert(property, { seed: 7, numRuns: 500 })
  })
})
