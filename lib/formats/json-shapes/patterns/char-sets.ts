import type { AST } from '@eslint-community/regexpp'

/** The sorted code points at which membership flips, starting outside: `[48, 58]` is the digits. */
export type CharSet = readonly number[]

export const CODE_POINTS = 0x110000
export const WORD: CharSet = [48, 58, 65, 91, 95, 96, 97, 123]
const DIGIT: CharSet = [48, 58]
const LINE_BREAK: CharSet = [10, 11, 13, 14, 0x2028, 0x202a]
const SPACE: CharSet = [
  9, 14, 32, 33, 0xa0, 0xa1, 0x1680, 0x1681, 0x2000, 0x200b, 0x2028, 0x202a, 0x202f, 0x2030, 0x205f, 0x2060, 0x3000,
  0x3001, 0xfeff, 0xff00,
]

/** How many of the sorted points are at or below the code point. */
export function rank(points: readonly number[], code: number): number {
  let [low, high] = [0, points.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((points[middle] ?? 0) <= code) low = middle + 1
    else high = middle
  }
  return low
}

export function has(set: CharSet, code: number): boolean {
  return rank(set, code) % 2 === 1
}

function complement(set: CharSet): CharSet {
  return set[0] === 0 ? set.slice(1) : [0, ...set]
}

function union(sets: CharSet[]): CharSet {
  const flips = sets.flatMap((set) => set.map((point, index) => ({ point, change: index % 2 === 0 ? 1 : -1 })))
  flips.sort((a, b) => a.point - b.point || b.change - a.change)
  let depth = 0
  return flips.filter(({ change }) => (depth += change) === (change > 0 ? 1 : 0)).map(({ point }) => point)
}

const properties = new Map<string, CharSet>()

/** The platform knows the Unicode tables, so it is asked about each code point, once. */
function unicodeProperty(escape: string): CharSet {
  const known = properties.get(escape)
  if (known) return known
  const member = new RegExp(escape, 'u')
  const set: number[] = []
  for (let code = 0; code < CODE_POINTS; code++) {
    if (member.test(String.fromCodePoint(code)) !== (set.length % 2 === 1)) set.push(code)
  }
  properties.set(escape, set)
  return set
}

export type CharNode = AST.Character | AST.CharacterSet | AST.CharacterClass | AST.CharacterClassRange

/** The characters that a lookbehind such as `(?<!-)` looks for. Absent for any that looks further than one back. */
export function charBehind({ alternatives }: AST.LookbehindAssertion): CharSet | undefined {
  const isOneChar = ({ elements }: AST.Alternative): boolean =>
    elements.length === 1 && !!elements[0]?.type.startsWith('Character')
  return alternatives.every(isOneChar)
    ? union(alternatives.map(({ elements }) => charSetOf(elements[0] as CharNode)))
    : undefined
}

export function charSetOf(node: CharNode): CharSet {
  if (node.type === 'Character') return [node.value, node.value + 1]
  if (node.type === 'CharacterClassRange') return [node.min.value, node.max.value + 1]
  if (node.type === 'CharacterClass') {
    const members = union((node.elements as CharNode[]).map(charSetOf))
    return node.negate ? complement(members) : members
  }
  if (node.kind === 'any') return complement(LINE_BREAK)
  if (node.kind === 'property') return unicodeProperty(node.raw)
  const members = { digit: DIGIT, space: SPACE, word: WORD }[node.kind]
  return node.negate ? complement(members) : members
}
