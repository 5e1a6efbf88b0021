import fc from 'fast-check'

/** A number from 0 up to 1 that depends only on the seed and the place. */
function chance(seed, place) {
  let hash = seed ^ 0x811c9dc5
  for (const character of `${place}##`) {
    hash = Math.imul(hash ^ character.charCodeAt(0), 0x85ebca6b)
    hash ^= hash >>> 15
  }
  return (hash >>> 0) / 2 ** 32
}

/**
 * A random schema, and the same with a few edits. `write` makes each of its choices by rolling for a named place, and
 * for the second schema a few places roll differently.
 */
export function editedPairs(write) {
  return fc
    .record({ seed: fc.nat(), editSeed: fc.nat(), editRate: fc.constantFrom(0.03, 0.08, 0.2) })
    .map(({ seed, editSeed, editRate }) => ({
      old: write((place) => chance(seed, place)),
      new: write((place) => chance(chance(editSeed, place) < editRate ? ~editSeed : seed, place)),
    }))
}
