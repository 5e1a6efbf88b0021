/** How often each value occurs, the most frequent first. */
export function tally(values: Iterable<string>): [value: string, count: number][] {
  const counts = new Map<string, number>()
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1)
  return [...counts].sort(([first, more], [second, fewer]) => fewer - more || first.localeCompare(second))
}
