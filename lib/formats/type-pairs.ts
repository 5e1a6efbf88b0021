import type { Explanation } from './format'

/** In fields compared. It allows the largest schemas that can be read, with each type paired a few times. */
const WORK_BUDGET = 2_000_000
/** What a pair costs before any of its fields. */
const PAIR_COST = 16

export const TOO_MANY_PAIRS: Explanation = {
  message: 'The types of the two schemas pair off in more ways than a comparison follows.',
  fix: 'Change the types of fewer fields in one version.',
}

/** The pairs of types that a comparison has met. Two schemas can make as many as the product of their sizes. */
export class TypePairs<Type> {
  /** Whether a pair was passed over, which leaves the comparison undecided. */
  isOverBudget = false
  private workLeft = WORK_BUDGET
  /** Nearly every type meets one other, and needs no set. */
  private readonly firstReaders = new Map<Type, Type>()
  private readonly otherReaders = new Map<Type, Set<Type>>()

  /** Whether the pair, with `size` fields or values in all, is still to be compared. */
  isNew(reader: Type, writer: Type, size: number): boolean {
    const first = this.firstReaders.get(writer)
    if (reader === writer || reader === first || (first && this.otherReaders.get(writer)?.has(reader))) return false
    this.workLeft -= PAIR_COST + size
    this.isOverBudget = this.workLeft < 0
    if (first) this.otherReaders.set(writer, (this.otherReaders.get(writer) ?? new Set<Type>()).add(reader))
    else this.firstReaders.set(writer, reader)
    return !this.isOverBudget
  }
}
