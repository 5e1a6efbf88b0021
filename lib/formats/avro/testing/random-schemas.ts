import { editedPairs } from '../../testing/edited-pairs'

const PRIMITIVES = ['boolean', 'int', 'long', 'float', 'double', 'string', 'bytes']
// avsc cannot fill in a default of bytes.
const EMPTY = { null: null, boolean: false, int: 0, long: 0, float: 0, double: 0, string: '', array: [], map: {} }

const kindOf = (type) => type.type ?? type

export const schemaPairs = editedPairs((roll) => JSON.stringify(randomRecord(roll, 'R', 0)))

function randomRecord(roll, name, depth) {
  const fields = ['a', 'b', 'c', 'd'].flatMap((letter) => {
    const place = name + letter
    if (roll(`${place} present`) < 0.3) return []
    const type = randomType(roll, place, depth, true)
    const first = Array.isArray(type) ? type[0] : type
    const fallback = first.symbols?.[0] ?? EMPTY[kindOf(first)]
    const naming = roll(`${place} alias`) < 0.15 ? { name: `${letter}2`, aliases: [letter] } : { name: letter }
    return [{ ...naming, type, ...(roll(`${place} default`) < 0.6 && { default: fallback }) }]
  })
  return { type: 'record', name, fields }
}

function randomType(roll, place, depth, mayBeUnion) {
  const pick = (what, items) => items[Math.floor(roll(`${place} ${what}`) * items.length)]
  const holders = depth < 2 ? ['record', 'array', 'map'] : []
  const kind = pick('kind', [
    'plain',
    'plain',
    'plain',
    'enum',
    'fixed',
    ...holders,
    ...(mayBeUnion ? ['union', 'union'] : []),
  ])
  if (kind === 'plain') return pick('primitive', PRIMITIVES)
  if (kind === 'record') return randomRecord(roll, place, depth + 1)
  if (kind === 'array') return { type: kind, items: randomType(roll, `${place}i`, depth + 1, true) }
  if (kind === 'map') return { type: kind, values: randomType(roll, `${place}i`, depth + 1, true) }
  if (kind === 'fixed') return { type: kind, name: `${place}F`, size: pick('size', [2, 2, 4]) }
  if (kind === 'enum') {
    const symbols = ['A', ...['B', 'C'].filter((symbol) => roll(`${place} ${symbol}`) < 0.6)]
    return { type: kind, name: `${place}E`, symbols, default: pick('fallback', ['A', undefined]) }
  }
  const [first, second] = ['u', 'v'].map((suffix) => randomType(roll, place + suffix, depth + 1, false))
  const extra = pick('extra', [[], ['R'], kindOf(first) === kindOf(second) ? [] : [second]])
  return pick('nullable', [true, true, false]) ? ['null', first, ...extra] : [first, ...extra]
}
