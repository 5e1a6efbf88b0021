import { distance } from 'fastest-levenshtein'

export interface Member {
  name: string
  /** Equal for members of the same type, nullable or not. */
  type: string
}

/** Pairs of names that are compared letter by letter. Past it, only position and spelling style are looked at. */
const SIMILARITY_BUDGET = 20_000

/** `customerID` and `customer_id` are both `customer`, `id`. */
export function wordsOf(name: string): string[] {
  return name
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\d]+/u)
    .filter(Boolean)
}

interface Candidate<T> {
  member: T
  index: number
  /** Its place among the members that both sides have, which an insertion elsewhere does not move. */
  slot: string
  words: string[]
  letters: string
}

function candidates<T extends Member>(members: readonly T[], others: readonly Member[]): Set<Candidate<T>> {
  const kept = new Set(others.map(({ name }) => name))
  const found = new Set<Candidate<T>>()
  let anchor = ''
  let offset = 0
  for (const [index, member] of members.entries()) {
    if (kept.has(member.name)) {
      anchor = member.name
      offset = 0
    } else {
      const words = wordsOf(member.name)
      found.add({ member, index, slot: `${offset++} ${anchor}`, words, letters: words.join('') })
    }
  }
  return found
}

type Spelling = Pick<Candidate<Member>, 'words' | 'letters'>

function areSimilar(a: Spelling, b: Spelling): boolean {
  const [short, long] = a.letters.length <= b.letters.length ? [a, b] : [b, a]
  if (short.words.length > 0 && short.words.every((word) => long.words.includes(word))) return true
  const allowed = Math.min(Math.floor(long.letters.length / 5), 3)
  return long.letters.length - short.letters.length <= allowed && distance(a.letters, b.letters) <= allowed
}

/**
 * A rename is a removal and an addition of the same type, at the same position or under a similar name. Give all the
 * members of one record before and after, in the order written; it returns `[before, after]` pairs.
 */
export function findRenames<T extends Member>(before: readonly T[], after: readonly T[]): [T, T][] {
  const removed = candidates(before, after)
  if (removed.size === 0) return []
  const added = candidates(after, before)
  const renames: [T, T][] = []

  const pairBy = (partnerOf: (gone: Candidate<T>) => Candidate<T> | undefined): void => {
    for (const gone of removed) {
      const partner = partnerOf(gone)
      if (!partner || !added.delete(partner)) continue
      removed.delete(gone)
      renames.push([gone.member, partner.member])
    }
  }
  const pairByEqual = (trait: 'letters' | 'slot' | 'index'): void => {
    const keyOf = (candidate: Candidate<T>): string => `${candidate[trait]} ${candidate.member.type}`
    const byKey = new Map([...added].map((candidate) => [keyOf(candidate), candidate]))
    pairBy((gone) => byKey.get(keyOf(gone)))
  }

  pairByEqual('letters')
  if (removed.size * added.size <= SIMILARITY_BUDGET) {
    pairBy((gone) => {
      const similar = [...added].filter((come) => come.member.type === gone.member.type && areSimilar(gone, come))
      return similar.find((come) => come.slot === gone.slot) ?? similar[0]
    })
  }
  pairByEqual('slot')
  pairByEqual('index')
  return renames
}

/** Pairs each name that is gone with a new one that is spelled much like it. Numbered names, as V1 and V2, are not. */
export function findRespellings(gone: readonly string[], come: readonly string[]): [string, string][] {
  if (gone.length * come.length > SIMILARITY_BUDGET) return []
  const spell = (name: string): Spelling & { name: string; digits: string } => {
    const words = wordsOf(name)
    return { name, words, letters: words.join(''), digits: name.replace(/\D/g, '') }
  }
  const added = come.map(spell)
  return gone.map(spell).flatMap((old): [string, string][] => {
    const partner = added.find((next) => next.digits === old.digits && areSimilar(old, next))
    return partner ? [[old.name, partner.name]] : []
  })
}
