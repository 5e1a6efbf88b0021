import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { append, EMPTY_TREE, leafHash, proofPlan, provesInclusion, rootOf } from './merkle'

const sha = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest()

/** The recursive definition in RFC 6962, section 2.1. */
function treeHash(texts) {
  if (texts.length === 0) return sha()
  if (texts.length === 1) return sha(Buffer.of(0), Buffer.from(texts[0]))
  const split = 2 ** Math.ceil(Math.log2(texts.length) - 1)
  return sha(Buffer.of(1), treeHash(texts.slice(0, split)), treeHash(texts.slice(split)))
}

test('every tree up to 40 leaves has the root of RFC 6962, and proves each leaf at its own place only', () => {
  const texts = []
  const stored = []
  let tree = EMPTY_TREE
  expect(rootOf(tree.frontier)).toBe(treeHash(texts).toString('hex'))

  while (tree.size < 40) {
    texts.push(`entry ${tree.size}`)
    const grown = append(tree, leafHash(texts.at(-1)))
    tree = grown.tree
    stored.push(grown.completed)
    const root = rootOf(tree.frontier)
    expect(root).toBe(treeHash(texts).toString('hex'))

    for (const [index, text] of texts.entries()) {
      const proof = proofPlan(index, tree.size).map((run) => rootOf(run.map(({ level, last }) => stored[last][level])))
      expect(provesInclusion(leafHash(text), index, proof, tree.size, root)).toBe(true)
      expect(provesInclusion(leafHash('forged'), index, proof, tree.size, root)).toBe(false)
      expect(provesInclusion(leafHash(text), index + 1, proof, tree.size, root)).toBe(false)
    }
  }
})
