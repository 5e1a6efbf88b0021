/** How often each value occurs, in the order of first occurrence. */
export function countsOf<Value>(values: Iterable<Value>): Map<Value, number> {
  const counts = new Map<Value, number>()
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1)
  return counts
}

/** The same as a list, the most frequent first. */
export function tally(values: Iterable<string>): [value: string, count: number][] {
  return [...countsOf(values)].sort(([first, more], [second, fewer]) => fewer - more || first.localeCompare(second))
}
