import { LIMITS } from '@/lib/model/limits'
import type { Field } from './format'

export interface Listing<Holder> {
  /** What is the same on every path to the field. */
  facts: Omit<Field, 'path' | 'depth'>
  /** The records whose fields stand below it. */
  holds: Holder[]
}

/** Lists the fields of records depth first, under each path that leads to them, within the limits. */
export function flattenFields<Holder>(
  roots: [root: Holder, prefix: string][],
  listingsOf: (holder: Holder) => Listing<Holder>[],
): Field[] {
  const fields: Field[] = []
  const known = new Map<Holder, Listing<Holder>[]>()
  const entered = new Set<Holder>()
  // Entering a record with no fields lists nothing, and is still work.
  let entriesLeft = 10 * LIMITS.fields

  const enter = (holder: Holder, prefix: string): void => {
    const depth = entered.size
    if (entriesLeft-- <= 0 || entered.has(holder) || depth >= LIMITS.nesting) return
    const listings = known.get(holder) ?? listingsOf(holder)
    known.set(holder, listings)
    entered.add(holder)
    for (const { facts, holds } of listings) {
      if (fields.length >= LIMITS.fields || entriesLeft <= 0) break
      fields.push({ path: prefix + facts.name, depth, ...facts })
      for (const inner of holds) enter(inner, `${prefix}${facts.name}.`)
    }
    entered.delete(holder)
  }
  for (const [root, prefix] of roots) enter(root, prefix)
  return fields
}
