import type { Json } from '@/lib/model/json'
import { spend } from '../budget'
import { valueKey } from '../equal-values'
import { itemShapes } from '../parts'
import { not, shapeOf, type ItemCount, type Shape } from '../shape'
import type { Solver } from './solver'

/** What one item has to be. */
interface Slot {
  written: Shape[]
  held: Shape[]
}

/** The start of an array, with how many of its items count towards each `contains`. */
interface Draft {
  counts: number[]
  slot?: Slot
  before?: Draft
}

const TOO_LONG = 'an array too long to serve as a witness'

class ArrayFinder {
  private readonly counters: ItemCount[]
  readonly minItems: number
  readonly maxItems: number
  /** From this index on, all items obey the same rules. */
  readonly tail: number
  private readonly knownSlots = new Map<number, { slot: Slot; gains: number[] }[]>()

  constructor(
    private readonly solver: Solver,
    private readonly written: readonly Shape[],
    private readonly parts: readonly Shape[],
  ) {
    const rules = parts.flatMap(({ array }) => array ?? [])
    this.counters = rules.flatMap(({ contains }) => contains ?? [])
    this.minItems = Math.max(0, ...rules.map((each) => each.minItems))
    this.maxItems = Math.min(...rules.map((each) => each.maxItems))
    this.tail = Math.max(0, ...rules.map(({ prefix }) => prefix.length), ...this.counters.map(({ from }) => from))
  }

  get isCounted(): boolean {
    return this.counters.length > 0
  }

  valueFor({ written, held }: Slot, excluded?: Json[]): Json | undefined {
    return this.solver.find(written, excluded?.length ? [...held, shapeOf({ logic: { excluded } })] : held)
  }

  /** The shortest array of at least that length, by a breadth-first search over the counts. */
  plan(minItems: number): Slot[] | undefined {
    const { counters, maxItems, tail } = this
    if (minItems > maxItems || counters.some(({ min, max }) => min > max)) return undefined
    const visited = new Set<string>()
    let drafts: Draft[] = [{ counts: counters.map(() => 0) }]
    for (let length = 0; drafts.length > 0; length++) {
      const isComplete = ({ counts }: Draft): boolean => counters.every(({ min }, index) => (counts[index] ?? 0) >= min)
      const complete = length >= minItems ? drafts.find(isComplete) : undefined
      if (complete) return slotsOf(complete)
      if (length === maxItems) break
      if (length < Math.max(minItems, tail)) visited.clear()
      drafts = drafts.flatMap((before) =>
        this.slotsAt(Math.min(length, tail)).flatMap(({ slot, gains }) => {
          spend(10, TOO_LONG)
          const counts = counters.map(({ min, max }, index) => {
            const count = (before.counts[index] ?? 0) + (gains[index] ?? 0)
            return max === Infinity ? Math.min(count, min) : count
          })
          if (counters.some(({ max }, index) => (counts[index] ?? 0) > max) || visited.has(counts.join())) return []
          visited.add(counts.join())
          return { counts, slot, before }
        }),
      )
    }
    return undefined
  }

  /** The possible items at an index: one for each set of counters that it adds to. */
  private slotsAt(index: number): { slot: Slot; gains: number[] }[] {
    let slots = this.knownSlots.get(index)
    if (slots) return slots
    const isPossible = ({ slot }: { slot: Slot }): boolean => this.valueFor(slot) !== undefined
    const plain = { written: itemShapes(this.written, index), held: itemShapes(this.parts, index) }
    slots = [{ slot: plain, gains: [] as number[] }].filter(isPossible)
    for (const { shape, from, max } of this.counters) {
      slots = slots.flatMap(({ slot, gains }) => {
        const adding = (gain: number, ...shapes: Shape[]): { slot: Slot; gains: number[] } => ({
          slot: { ...slot, held: [...slot.held, ...shapes] },
          gains: [...gains, gain],
        })
        if (index < from) return adding(0)
        return [max === Infinity ? adding(0) : adding(0, not(shape)), adding(1, shape)].filter(isPossible)
      })
    }
    this.knownSlots.set(index, slots)
    return slots
  }

  fill(slots: Slot[]): Json[] {
    const values = new Map([...new Set(slots)].map((slot) => [slot, this.valueFor(slot) ?? null]))
    return slots.map((slot) => values.get(slot) ?? null)
  }

  /** A matching of slots to values: a slot that has run out takes a value from one that can find another. */
  fillDistinct(slots: Slot[]): Json[] | undefined {
    const items: Json[] = []
    const offered = new Map<Slot, Json[]>(slots.map((slot) => [slot, []]))
    const owners = new Map<string, number>()
    const assign = (index: number, tried: Set<string>): boolean => {
      const slot = slots[index] as Slot
      const known = offered.get(slot) ?? []
      const claim = (value: Json): boolean => {
        owners.set(valueKey(value), index)
        items[index] = value
        return true
      }
      for (let value; (value = this.valueFor(slot, [...known])) !== undefined;) {
        spend(known.length, TOO_LONG)
        known.push(value)
        if (!owners.has(valueKey(value))) return claim(value)
      }
      return known.some((value) => {
        const key = valueKey(value)
        const owner = owners.get(key)
        if (tried.has(key)) return false
        tried.add(key)
        return (owner === undefined || assign(owner, tried)) && claim(value)
      })
    }
    return slots.every((_, index) => assign(index, new Set())) ? items : undefined
  }

  fillWithRepeat(): Json[] | undefined {
    for (let second = 1; second <= this.tail + 1 + this.counters.length; second++) {
      const slots = this.plan(Math.max(this.minItems, second + 1))
      const later = slots?.[second]
      if (!slots || !later) return second === 1 ? undefined : this.unsureIfCounted()
      for (const [first, { written, held }] of slots.slice(0, second).entries()) {
        // Each of the two keeps to its own declarations, which a merged slot only approximates.
        const value = this.valueFor({ written: [...written, ...later.written], held: [...held, ...later.held] })
        if (value !== undefined) return this.fill(slots).with(first, value).with(second, value)
      }
    }
    return this.unsureIfCounted()
  }

  /** Counters allow several plans, and only one was tried. */
  unsureIfCounted(): undefined {
    return this.isCounted ? this.solver.giveUp('uniqueItems together with contains or a negated items') : undefined
  }
}

function slotsOf(last: Draft): Slot[] {
  const slots: Slot[] = []
  for (let draft: Draft | undefined = last; draft?.slot; draft = draft.before) slots.push(draft.slot)
  return slots.reverse()
}

export function findArray(solver: Solver, written: readonly Shape[], parts: readonly Shape[]): Json[] | undefined {
  const finder = new ArrayFinder(solver, written, parts)
  const wants = (unique: boolean): boolean => parts.some(({ array }) => array?.unique === unique)
  if (wants(false)) return wants(true) ? undefined : finder.fillWithRepeat()
  const { minItems, tail } = finder
  const slots = (solver.wantsExtra() ? finder.plan(Math.max(minItems, tail, 1)) : undefined) ?? finder.plan(minItems)
  if (!slots) return undefined
  return wants(true) ? (finder.fillDistinct(slots) ?? finder.unsureIfCounted()) : finder.fill(slots)
}
