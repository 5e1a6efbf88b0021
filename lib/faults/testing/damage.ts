import fc from 'fast-check'
import { SEED } from './seeded'

const INTRUDERS = [
  ...'{}[]()<>"\'`\\/*#.,:;=&|^$?+-% \n\r\t\0\uFEFF\uD800😀0'.split(/(?:)/u),
  ...[
    'null',
    'true',
    '-1',
    '1e400',
    '9'.repeat(30),
    '"__proto__"',
    'constructor',
    '[]',
    '{}',
    '""',
    '"#"',
    '/*',
    '&a ',
    '*a',
  ],
]

const place = fc.noBias(fc.nat())
const slip = fc.record({
  at: place,
  drops: fc.nat(2),
  adds: fc.oneof(fc.constantFrom('', ...INTRUDERS), place),
})

/** A repetition this long makes quadratic work last minutes, and any recursion overflow. */
const PUMPED_LENGTH = 200_000

const tokensOf = (text: string) => text.match(/"[\w#/$]*"|\w+|[^]/g) ?? []

/** Samples with a few tokens dropped, replaced or repeated. */
export function damaged(samples: string[], numRuns: number) {
  const runs = fc.tuple(fc.constantFrom(...samples.map(tokensOf)), fc.array(slip, { minLength: 1, maxLength: 3 }))
  return fc.sample(runs, { seed: SEED, numRuns }).map(([original, slips]) => {
    const tokens: string[] = [...original]
    for (const { at, drops, adds } of slips)
      tokens.splice(at % original.length, drops, typeof adds === 'string' ? adds : original[adds % original.length]!)
    return tokens.join('')
  })
}

/** Samples in which one short run of tokens, and perhaps a later one that closes it, is repeated very often, as it is or with its first name numbered. */
export function* pumped(samples: string[], numRuns: number) {
  const length = fc.constantFrom(1, 1, 1, 2, 2, 3, 5, 8)
  const runs = fc.tuple(fc.constantFrom(...samples.map(tokensOf)), place, length, place, fc.nat(1), fc.boolean())
  for (const [tokens, at, opening, gap, closing, isNumbered] of fc.sample(runs, { seed: SEED, numRuns })) {
    const start = at % tokens.length
    const end = start + opening + (gap % 6)
    const part = (from: number, to?: number) => tokens.slice(from, to).join('')
    const [open, close] = [part(start, start + opening), part(end, end + closing)]
    const times = Math.ceil(PUMPED_LENGTH / (open + close).length)
    const run = Array.from({ length: times }, (_, index) => (isNumbered ? open.replace(/[a-z]+/i, `$&${index}`) : open))
    yield part(0, start) + run.join('') + part(start, end) + close.repeat(times) + part(end)
  }
}
