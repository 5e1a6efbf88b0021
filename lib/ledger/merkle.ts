// The Merkle tree of RFC 6962. A tree of n leaves splits at the largest power of two below n, so it is a row of
// complete subtrees, one for each set bit of n, largest first: its frontier. The root folds the frontier from the
// right. Appending a leaf merges equal subtrees as adding 1 carries bits. A complete subtree never changes, so its
// hash is stored once, with the leaf that completed it, and any proof needs only O(log n) stored hashes.

import { hexToBytes } from '@noble/hashes/utils.js'
import { sha256 } from '@/lib/model/sha256'

/** SHA-256, in hex. */
export type Hash = string

export interface Tree {
  size: number
  frontier: readonly Hash[]
}

export const EMPTY_TREE: Tree = { size: 0, frontier: [] }

/** The complete subtree of 2^level leaves that ends at leaf `last`. */
export interface Subtree {
  level: number
  last: number
}

export function leafHash(text: string): Hash {
  return sha256(`\0${text}`)
}

function nodeHash(left: Hash, right: Hash): Hash {
  return sha256(hexToBytes(`01${left}${right}`))
}

/** `completed[level]` is the hash of the subtree of that level that ends at the new leaf. */
export function append({ size, frontier }: Tree, leaf: Hash): { tree: Tree; completed: Hash[] } {
  const kept = [...frontier]
  const completed = [leaf]
  let carried = leaf
  for (let bits = size; bits % 2 === 1; bits = (bits - 1) / 2) {
    carried = nodeHash(kept.pop() as Hash, carried)
    completed.push(carried)
  }
  return { tree: { size: size + 1, frontier: [...kept, carried] }, completed }
}

export function rootOf(frontier: readonly Hash[]): Hash {
  if (frontier.length === 0) return sha256('')
  return frontier.reduceRight((right, left) => nodeHash(left, right))
}

interface Sibling {
  side: 'left' | 'right'
  start: number
  end: number
}

function floorLog2(count: number): number {
  return count.toString(2).length - 1
}

/** The runs of leaves that stand beside the path from a leaf to the root, nearest first. */
function siblingsOf(index: number, size: number): Sibling[] {
  const siblings: Sibling[] = []
  for (let start = 0, end = size; end - start > 1;) {
    const split = start + 2 ** floorLog2(end - start - 1)
    if (index < split) {
      siblings.unshift({ side: 'right', start: split, end })
      end = split
    } else {
      siblings.unshift({ side: 'left', start, end: split })
      start = split
    }
  }
  return siblings
}

/** For each hash of a leaf's inclusion proof, the stored subtrees whose `rootOf` it is. */
export function proofPlan(index: number, size: number): Subtree[][] {
  return siblingsOf(index, size).map(({ start, end }) => {
    const subtrees: Subtree[] = []
    for (let next = start; next < end;) {
      const level = floorLog2(end - next)
      next += 2 ** level
      subtrees.push({ level, last: next - 1 })
    }
    return subtrees
  })
}

export function provesInclusion(leaf: Hash, index: number, proof: readonly Hash[], size: number, root: Hash): boolean {
  const siblings = siblingsOf(index, size)
  if (index >= size || siblings.length !== proof.length) return false
  const climbed = proof.reduce(
    (hash, sibling, step) => (siblings[step]?.side === 'left' ? nodeHash(sibling, hash) : nodeHash(hash, sibling)),
    leaf,
  )
  return climbed === root
}
