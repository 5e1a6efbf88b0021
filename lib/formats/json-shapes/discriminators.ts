// The members of a union are usually told apart by a property with a constant value. Indexing them by it keeps the work
// on a union of hundreds from growing with the square of its size.
import type { Json } from '@/lib/model/json'
import { appendTo } from '@/lib/model/list-map'
import { valueKey } from './equal-values'
import { valuesOf } from './parts'
import type { Shape } from './shape'

export type Discriminator = [name: string, values: readonly Json[]]

const known = new WeakMap<Shape, Discriminator[]>()

/** The properties whose values are enumerated. */
export function discriminatorsOf(part: Shape): Discriminator[] {
  let found = known.get(part)
  if (found) return found
  found = []
  for (const [name, property] of part.object?.properties ?? []) {
    const values = valuesOf(property)
    if (values) found.push([name, values])
  }
  known.set(part, found)
  return found
}

/** The shortest list of values that the parts give for a property. */
export function discriminatorValues(parts: readonly Shape[], name: string): readonly Json[] | undefined {
  let shortest: readonly Json[] | undefined
  for (const { object } of parts) {
    const property = object?.properties.get(name)
    const values = property && valuesOf(property)
    if (values && values.length < (shortest?.length ?? Infinity)) shortest = values
  }
  return shortest
}

export class DiscriminatorIndex<Member> {
  /** The property that has the most different constants. */
  readonly name: string
  private readonly positions = new Map<string, number[]>()
  private readonly unmarked: number[] = []

  constructor(
    private readonly members: readonly Member[],
    partsOf: (member: Member) => readonly Shape[],
  ) {
    const constants = new Map<string, Set<Json | undefined>>()
    for (const [name, values] of members.flatMap((member) => partsOf(member).flatMap(discriminatorsOf))) {
      if (values.length === 1) constants.set(name, (constants.get(name) ?? new Set()).add(values[0]))
    }
    this.name = [...constants].sort(([, a], [, b]) => b.size - a.size)[0]?.[0] ?? ''
    for (const [position, member] of members.entries()) {
      const values = discriminatorValues(partsOf(member), this.name)
      if (!values) this.unmarked.push(position)
      for (const key of values?.map(valueKey) ?? []) appendTo(this.positions, key, position)
    }
  }

  /** In their order, the members that can hold an object of these parts which has the property. */
  matching(parts: readonly Shape[]): readonly Member[] {
    const values = discriminatorValues(parts, this.name)
    if (!values) return this.members
    const found = new Set([...this.unmarked, ...values.flatMap((value) => this.positions.get(valueKey(value)) ?? [])])
    return [...found].sort((a, b) => a - b).map((position) => this.members[position] as Member)
  }
}
